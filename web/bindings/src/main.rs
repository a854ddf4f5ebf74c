//! `bindings MODULE DIRECTORY` writes a module, with its JavaScript and types, into a directory.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, directory] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindings MODULE DIRECTORY".into());
    };
    let mut generator = wasm_bindgen_cli_support::Bindgen::new();
    Ok(generator
        .input_path(module)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .omit_default_module_path(false)
        .generate(directory)?)
}
