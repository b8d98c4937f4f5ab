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
            });
        }
    });
}
