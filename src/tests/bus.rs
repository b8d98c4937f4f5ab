//! A stand-in for the network between a session's node and a table's.

use std::collections::VecDeque;

use crate::engine::Time;
use crate::server::node::Node;

/// Set in the environment, it makes every test's tables remote.
pub const REMOTE_TABLES: &str = "TAVERN_TEST_REMOTE_TABLES";

/// Mail that is under way, as text. It arrives in order.
#[derive(Default)]
pub struct Bus(VecDeque<String>);

impl Bus {
    pub fn collect(&mut self, node: &mut Node, now: Time) {
        self.exchange(None, node, now);
    }

    /// Returns whether there was anything to deliver.
    pub fn deliver_one(&mut self, node: &mut Node, now: Time) -> bool {
        self.collect(node, now);
        let Some(text) = self.0.pop_front() else { return false };
        self.exchange(Some(text), node, now);
        true
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn exchange(&mut self, arrived: Option<String>, node: &mut Node, now: Time) {
        let arrived = arrived.map(|text| serde_json::from_str(&text).expect(&text));
        let sent = node.exchange_table_mail(arrived, now);
        self.0.extend(sent.iter().map(|mail| serde_json::to_string(mail).unwrap()));
    }
}

#[test]
fn every_scenario_passes_with_its_tables_behind_the_bus() {
    let this = std::env::current_exe().unwrap();
    let run = std::process::Command::new(this)
        .arg("tests::scenarios::")
        .env(REMOTE_TABLES, "1")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&run.stdout);
    assert!(run.status.success() && report.contains("test tests::scenarios::tables::"), "{report}");
}
