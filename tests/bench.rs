//! `tavern bench` runs and reports. How fast anything is, is not tested here.

mod support;

use support::run;

#[test]
fn every_game_and_every_kind_of_load_makes_moves() {
    let loads = [
        "dice --stored --churn 20",
        "cards --text --idlers 3",
        "rich --spectators 3",
        "duel --rate 50",
    ];
    std::thread::scope(|scope| {
        for load in loads {
            scope.spawn(move || {
                let flags = format!("bench --tables 2 --seconds 1 {load}");
                let (succeeded, report, errors) = run(&flags.split(' ').collect::<Vec<_>>());
                assert!(succeeded && report.contains("floor"), "{load}: {errors}");
                assert_eq!(report.contains("restart"), load.contains("--stored"));
                assert_eq!(report.contains("per finished game"), load.contains("--stored"));
            });
        }
    });
}

#[cfg(target_os = "linux")]
#[test]
fn a_table_and_a_newcomer_are_measured_beside_a_crowd() {
    for kind in ["deserters", "watchers", "newlines"] {
        let (succeeded, report, errors) = run(&["bench", "--seconds", "1", "--nuisance", kind]);
        assert!(succeeded && errors.is_empty() && report.contains("newcomer"), "{kind}: {errors}");
    }
}
