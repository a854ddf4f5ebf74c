//! Permutations as algebra systems print them.

use perm_parity::permutation::{Notation, ParseError, PermutationReader};

fn images(text: &str) -> Vec<u32> {
    PermutationReader::new().read(text).expect(text).permutation().images().to_vec()
}

#[test]
fn what_algebra_systems_print_is_read() {
    let cycles = [
        "[[1, 3, 2], [4, 5]]",
        "Permutation(0, 2, 1)(3, 4)",
        "Permutation([[0, 2, 1], [3, 4]], size=5)",
        "(4)(0 2 1)(3 4)",
        "gap> p := ( 1, 3,\n  2)*( 4, 5);;",
        "[(1, 3, 2), (4, 5)]",
        "Cycles[{{1, 3, 2}, {4, 5}}]",
    ];
    let one_line = [
        "3-1-2-5-4",
        "Permutation([2, 0, 1, 4, 3])",
        "PermList([ 3, 1, 2, 5, 4 ])",
        "My shuffle\n3,1,2,5,4 # once",
        "1 2 3 4 5\n3 1 2 5 4",
        ",0\n0,3\n1,1\n2,2\n3,5\n4,4",
    ];
    for (notation, texts) in [(Notation::Cycles, &cycles[..]), (Notation::OneLine, &one_line)] {
        for text in texts {
            let reading = PermutationReader::new().read(text).expect(text);
            let found = (reading.permutation().images(), reading.notation());
            assert_eq!(found, (&[2, 0, 1, 4, 3][..], notation), "{text}");
        }
    }
    assert_eq!(images("Permutation(1, 3)"), [0, 3, 2, 1]);
    assert_eq!(images("Permutation([1, 0], size=3)"), [1, 0, 2]);
    assert_eq!(images("[[1,2],[3,4]]"), [1, 0, 3, 2]);
    assert_eq!(images("Permutation(11)").len(), 12);
}

#[test]
fn two_readings_are_refused_with_a_spelling_of_each() {
    for (text, cycles, other) in [
        ("(4,2,1,5,3)", &[4, 0, 3, 1, 2][..], &[3, 1, 0, 4, 2][..]),
        ("(10)", &[1, 0], &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]),
        ("Permutation(3, 2, 1)", &[2, 0, 1], &[2, 1, 0]),
        ("[[2, 1, 3]]", &[2, 0, 1], &[1, 0, 2]),
        ("(1 2 3)\n(1 3 2)", &[0, 1, 2], &[0, 2, 1]),
    ] {
        let Err(ParseError::Ambiguous(spellings)) = PermutationReader::new().read(text) else {
            panic!("{text} is not refused")
        };
        assert_eq!(spellings.map(|spelling| images(&spelling)), [cycles, other], "{text}");
    }
    let named = PermutationReader::new().notation(Notation::OneLine).read("(2,1,3)").unwrap();
    assert_eq!(named.permutation().images(), [1, 0, 2]);
}
