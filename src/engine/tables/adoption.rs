//! What the tables do when a node dies, or goes out of reach.

use super::Tables;
use super::slot::Slot;
use super::table::Table;
use crate::engine::context::Context;
use crate::engine::message::{Adopted, Home, NodeId, PlayerId, Request, TableId};

impl Tables {
    pub fn adopt(&mut self, Adopted { row, people }: Adopted, cx: &mut Context) {
        let Some(table) = Table::read(row.id, &row.state) else { return self.set_aside(&row) };
        tracing::debug!(room = row.number.map(|number| number.0), "adopted a table");
        let mut slot = Slot::new(table, row.clock);
        slot.clock.set_stopped(false, cx.now);
        let (mut present, mut homeless) = (Vec::new(), Vec::new());
        for (player, name, home) in people {
            slot.table.readmit(player, slot.clock.table_time(cx.now));
            match home.filter(|home| cx.nodes.is_alive(home.node)) {
                Some(home) => {
                    slot.homes.update(player, home);
                    present.push((player, name));
                }
                None => homeless.push(player),
            }
        }
        self.slots.insert(row.id, slot);
        self.handle(row.id, Request::Adopt { present, homeless }, cx);
    }

    /// Its players count as dropped.
    pub fn forget_node(&mut self, dead: NodeId, cx: &mut Context) {
        for id in self.ids() {
            let homeless = self.slots.get_mut(&id).map(|slot| slot.homes.forget_node(dead));
            if let Some(homeless) = homeless.filter(|homeless| !homeless.is_empty()) {
                self.handle(id, Request::NodeDied(homeless), cx);
            }
        }
    }

    /// For a player whom another node has claimed, before that node could say so.
    pub fn follow_player(&mut self, id: TableId, player: PlayerId, home: Home, cx: &mut Context) {
        if let Some(slot) = self.slots.get_mut(&id)
            && slot.homes.update(player, home)
            && slot.follow_reach(cx)
        {
            self.dirty.insert(id);
            self.alarms.set(id, slot.deadline(), &mut slot.alarm);
        }
    }

    pub fn reach_changed(&mut self, cx: &mut Context) {
        for (&id, slot) in &mut self.slots {
            if slot.follow_reach(cx) {
                self.dirty.insert(id);
                self.alarms.set(id, slot.deadline(), &mut slot.alarm);
            }
        }
    }

    fn ids(&self) -> Vec<TableId> {
        self.slots.keys().copied().collect()
    }
}
