//! Which node each of a table's or a tournament's people is on, and sending each node only its own players' reports.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::engine::context::Context;
use crate::engine::message::{
    Home, Letter, Mail, News, NodeId, PlayerId, PlayerReport, Refusal, Report, Reports, Request,
    TableId, TableMail, ToSessions,
};

/// A lone server leaves it empty. Someone whose node has died has no entry.
#[derive(Default)]
pub struct Homes(FxHashMap<PlayerId, Home>);

impl Homes {
    pub fn node_of(&self, player: PlayerId, cx: &Context) -> Option<NodeId> {
        Some(self.of(player, cx)?.node)
    }

    pub fn of(&self, player: PlayerId, cx: &Context) -> Option<Home> {
        let alone = Home { node: cx.nodes.own, epoch: 0 };
        if cx.nodes.is_cluster() { self.0.get(&player).copied() } else { Some(alone) }
    }

    /// Returns false, and changes nothing, if another node has claimed the player since.
    pub fn update(&mut self, player: PlayerId, home: Home) -> bool {
        let known = self.0.entry(player).or_insert(home);
        let is_current = known.epoch <= home.epoch;
        if is_current {
            *known = home;
        }
        is_current
    }

    pub fn keep(&mut self, is_kept: impl Fn(PlayerId) -> bool) {
        self.0.retain(|&player, _| is_kept(player));
    }

    /// Returns those who were on it.
    pub fn forget_node(&mut self, node: NodeId) -> Vec<PlayerId> {
        self.0.extract_if(|_, home| home.node == node).map(|(player, _)| player).collect()
    }

    /// Returns how many other nodes they go to.
    pub fn send(&self, all: Reports, cx: &mut Context) -> usize {
        if !cx.nodes.is_cluster() {
            send_to(cx.nodes.own, all, cx);
            return 0;
        }
        let Reports { table, answer, reports } = all;
        let none = || Reports { table, answer: None, reports: Vec::new() };
        let mut by_node = BTreeMap::new();
        if let Some(node) = answer.as_ref().and_then(|(asker, _)| self.node_of(asker.player, cx)) {
            by_node.insert(node, Reports { answer, ..none() });
        }
        for report in reports {
            let node = match &report {
                Report::Player(player, _) => self.node_of(*player, cx),
                Report::Listed(_) | Report::Closed(_) => Some(cx.nodes.own),
            };
            match (node, report) {
                (Some(node), report) => {
                    by_node.entry(node).or_insert_with(none).reports.push(report)
                }
                (None, Report::Player(player, report)) => send_one(table, player, None, report, cx),
                (None, _) => {}
            }
        }
        let others = by_node.len() - usize::from(by_node.contains_key(&cx.nodes.own));
        for (node, reports) in by_node {
            send_to(node, reports, cx);
        }
        others
    }
}

/// With no node that is alive, only news is kept.
pub fn send_one(
    table: TableId,
    player: PlayerId,
    node: Option<NodeId>,
    report: PlayerReport,
    cx: &mut Context,
) {
    if let Some(node) = node.filter(|&node| cx.nodes.is_alive(node)) {
        let reports = vec![Report::Player(player, report)];
        send_to(node, Reports { table, answer: None, reports }, cx);
    } else if let Some(news) = News::of(&report) {
        cx.tell_sessions(ToSessions::News(player, news));
    }
}

/// Answers a request that no table has handled. `also` follows the answer.
pub fn turn_back(
    table: TableId,
    request: &Request,
    node: NodeId,
    refusal: Refusal,
    also: Option<PlayerReport>,
    cx: &mut Context,
) {
    let (player, answer, noted) = match *request {
        Request::Open(asker, _) | Request::Ask(asker, _) => {
            (asker.player, Some((asker, Err(refusal))), None)
        }
        Request::Inform(player, _) => (player, None, Some(PlayerReport::Noted)),
        _ => return,
    };
    let reports = also.into_iter().chain(noted).map(|it| Report::Player(player, it)).collect();
    send_to(node, Reports { table, answer, reports }, cx);
}

fn send_to(node: NodeId, reports: Reports, cx: &mut Context) {
    if reports.answer.is_none() && reports.reports.is_empty() {
        return;
    }
    if node == cx.nodes.own {
        cx.mail.push_back(Mail::Table(TableMail::Reports(reports)));
    } else {
        cx.tell_node(node, Letter::Reports(reports));
    }
}
