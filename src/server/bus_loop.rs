//! The tasks that carry a node's packets, and the operator's commands, over the bus.

use std::rc::Rc;
use std::time::Duration;

use async_nats::Subscriber;
use futures_util::StreamExt;

use super::driver::Driver;
use super::{admin, pacing};
use crate::cluster::Bus;

/// With nothing to send, the connection's state is still looked at this often.
const IDLE_CHECK: Duration = Duration::from_millis(250);

pub async fn send(bus: Bus, driver: Rc<Driver>) {
    let mut requests_before = 0;
    loop {
        let _ = tokio::time::timeout(IDLE_CHECK, driver.until_packets()).await;
        // Whatever else is ready runs first, so that its letters share the packets.
        tokio::task::yield_now().await;
        let counts = driver.with_quietly(|node, _| node.cluster_counts()).unwrap_or_default();
        send_once(&bus, &driver).await;
        pacing::after_packets((counts.requests_sent - requests_before) as usize).await;
        requests_before = counts.requests_sent;
    }
}

pub async fn send_once(bus: &Bus, driver: &Driver) {
    driver.with_quietly(|node, _| node.set_bus_down(!bus.is_connected()));
    for (node, packet) in
        driver.with_quietly(|node, now| node.take_packets(bus.packet_bytes(), now))
    {
        bus.send(node, packet).await;
    }
}

pub async fn receive(mut packets: Subscriber, driver: Rc<Driver>) {
    while let Some(packet) = packets.next().await {
        driver.with(|node, now| node.receive_packet(packet.payload, now));
    }
}

pub async fn obey(bus: Bus, mut commands: Subscriber, driver: Rc<Driver>) {
    while let Some(message) = commands.next().await {
        if let (Some(reply), Ok(command)) =
            (message.reply, serde_json::from_slice(&message.payload))
        {
            let result = admin::obey(command, &driver).await;
            bus.answer(reply, &serde_json::to_vec(&result).unwrap_or_default()).await;
        }
    }
}
