//! What the tables do at a tournament's word.

use super::Tables;
use super::slot::Slot;
use super::table::Table;
use crate::engine::context::Context;
use crate::engine::message::{Order, Request, TableId, ToTournaments};
use crate::engine::time::TableClock;

impl Tables {
    pub fn obey(&mut self, id: TableId, order: Order, cx: &mut Context) {
        let mut homeless = Vec::new();
        match (&order, self.slots.get_mut(&id)) {
            (Order::Seat(number, seating), _) => {
                let table = Table::for_fixture(id, *number, seating, cx.now, &mut cx.entropy);
                let mut slot = Slot::new(table, TableClock::default());
                for &(player, _, home) in seating.players.iter().filter(|_| cx.nodes.is_cluster()) {
                    match cx.nodes.is_alive(home.node) {
                        true => drop(slot.homes.update(player, home)),
                        false => homeless.push(player),
                    }
                }
                self.slots.insert(id, slot);
                cx.tell_tournaments(ToTournaments::Begun(id, *number));
            }
            (&Order::Summon(player, home), Some(slot)) => {
                let has_moved =
                    slot.homes.of(player, cx) != Some(home) && slot.homes.update(player, home);
                if !has_moved {
                    return;
                }
            }
            // It could not be read when the server started.
            (Order::Hurry, None) => return cx.tell_tournaments(ToTournaments::Ended(id, None)),
            _ => {}
        }
        self.run(id, Request::Order(order), cx);
        if !homeless.is_empty() {
            self.run(id, Request::NodeDied(homeless), cx);
        }
    }
}
