//! Built-in rule sets, rule files and their hash.

use blockwise::Rules;
use blockwise::engine::Bitboard;
use itertools::Itertools;

use crate::fixtures::*;

const BLIND_RULES_FILE: &str = include_str!("../../assets/rules/blind.toml");

fn compute_file_hash(text: &str) -> u32 {
    toml::from_str::<Rules>(text).unwrap().compute_hash()
}

#[test]
fn built_in_rules_have_their_shapes() {
    assert_eq!((Rules::classic().iter_shapes().count(), Rules::blind().iter_shapes().count()), (31, 41));
    let distribution = Rules::blind().compute_distribution(Bitboard::EMPTY, 0);
    for shape in Rules::blind().iter_shape_classes() {
        assert!((distribution.probability(shape) * shape.list_orientations().len() as f64 - 1.0 / 15.0).abs() < 1e-12);
    }
}

#[test]
fn phone_rules_have_the_blind_shapes_and_the_full_guarantee() {
    let rules = Rules::find_built_in("Phone").unwrap();
    assert_eq!(rules.iter_shapes().sorted().collect_vec(), Rules::blind().iter_shapes().sorted().collect_vec());
    assert_eq!((rules.supply.name().to_string(), rules.revive_count), ("v1".into(), 0));
    let distribution = rules.compute_distribution(Bitboard::EMPTY, 0);
    assert!((distribution.probability("xxx/xxx/xxx".parse().unwrap()) - 0.1).abs() < 0.005);
}

#[test]
fn invalid_rule_file_reports_cause_and_line() {
    let valid_line = "shapes = [{ cells = \"x\", weight = 1 }]";
    for (text, expected_message, expected_line_number) in [
        (r#"shapes = [{ cells = "x", weight = 0 }]"#, "no shape has a weight above zero", None),
        (r#"shapes = [{ cells = "..", weight = 1 }]"#, "no filled cell", None),
        (r#"shapes = [{ cells = "xxxxxx", weight = 1 }]"#, "1×6 exceeds the maximum of 5×5", None),
        (r#"shapes = [{ cells = "xx", weight = 1 }, { cells = "x/x", weight = 1 }]"#, "listed twice", None),
        (r#"shapes = [{ cells = "x", weight = 1000001 }]"#, "above the maximum of 1000000", None),
        (&format!("name = \"\"\n{valid_line}"), "`name` must have 1 to 24 characters", None),
        (&format!("supply = \"v9\"\n{valid_line}"), "unknown supply \"v9\"", Some(1)),
        (&format!("{valid_line}\nrevive = 1"), "unknown field `revive`", Some(2)),
        (&format!("{valid_line}\n[supply]\npressure = {{ every_moves = 0, up_to_times = 2 }}"), "nonzero", Some(3)),
    ] {
        let error = toml::from_str::<Rules>(text).unwrap_err();
        assert!(error.message().contains(expected_message), "{error}");
        let line_number = error.span().map(|span| 1 + text[..span.start].matches('\n').count());
        assert!(expected_line_number.is_none() || line_number == expected_line_number, "{error}");
    }
}

#[test]
fn hashes_of_built_in_rules_are_pinned() {
    assert_eq!([Rules::classic(), Rules::blind()].map(Rules::compute_hash), [747_937_019, 1_879_905_612]);
}

#[test]
fn hash_ignores_name_order_and_listed_orientation() {
    let shape_lines = BLIND_RULES_FILE.lines().filter(|line| line.contains("cells"));
    for text in [
        BLIND_RULES_FILE.replace("\"blind\"", "\"copy\""),
        BLIND_RULES_FILE.replace("\"xxxxx\"", "\"x/x/x/x/x\""),
        format!("shapes = [{}]", shape_lines.rev().join("\n")),
    ] {
        assert_ne!(text, BLIND_RULES_FILE);
        assert_eq!(compute_file_hash(&text), Rules::blind().compute_hash(), "{text}");
    }
}

#[test]
fn hash_depends_on_weights_supply_and_revives() {
    for (original, replacement) in
        [("\"x\", weight = 8", "\"x\", weight = 9"), ("\"none\"", "\"v1\""), ("revives = 0", "revives = 1")]
    {
        assert_ne!(compute_file_hash(&BLIND_RULES_FILE.replace(original, replacement)), Rules::blind().compute_hash());
    }
}

#[test]
fn supply_modifiers_scale_shape_weights() {
    let compute_weight = |supply_name: &str, shape: &str, board: &str, move_count| {
        make_rules_with_supply(supply_name)
            .compute_distribution(parse_board(board), move_count)
            .weight(parse_shape(shape))
    };
    assert_eq!(
        [0, 29, 30, 60, 900].map(|move_count| compute_weight("v5", "xxxx", EMPTY, move_count)),
        [4, 4, 8, 12, 12]
    );
    let relief_cases = [("xxx", EMPTY), ("xxx", CHECKERBOARD), ("xx/xx", CHECKERBOARD)];
    assert_eq!(relief_cases.map(|(shape, board)| compute_weight("v2", shape, board, 0)), [6, 18, 8]);
    assert_eq!(["xxx/xxx", "x"].map(|shape| compute_weight("v3", shape, EMPTY, 0)), [12, 8]);
}
