//! Every roll and shuffle of a game, drawn from its secret.
//!
//! Only ChaCha20's raw words are used. `rand` may change its ranges and shuffles between
//! versions, and an old game must always give the same deal.

use rand::rngs::ChaCha20Rng;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Hidden until its game is over. It has no `Debug`, which keeps it out of logs.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Secret(#[serde(with = "hex")] [u8; 32]);

impl Secret {
    pub fn draw(entropy: &mut dyn Rng) -> Self {
        let mut bytes = [0; 32];
        entropy.fill_bytes(&mut bytes);
        Secret(bytes)
    }

    pub fn commitment(&self) -> String {
        hex::encode(Sha256::digest(self.0))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Chance {
    key: Secret,
    words_used: u64,
}

impl Chance {
    pub fn new(secret: Secret) -> Self {
        Chance { key: secret, words_used: 0 }
    }

    pub fn draws(&mut self) -> Draws<'_> {
        Draws { chance: self, stream: None }
    }
}

/// Draws from a [`Chance`]. The stream is set up on first use, since most moves draw nothing.
pub struct Draws<'a> {
    chance: &'a mut Chance,
    stream: Option<ChaCha20Rng>,
}

impl Draws<'_> {
    /// A number from 0 to `bound - 1`. Words that would favour low numbers are thrown away.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        let fair_words = (1 << u32::BITS) / bound * bound;
        loop {
            let word = u64::from(self.word());
            if word < fair_words {
                return (word % bound) as usize;
            }
        }
    }

    pub fn die(&mut self) -> u8 {
        self.below(6) as u8 + 1
    }

    /// Fisher-Yates, from the last item down.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    fn word(&mut self) -> u32 {
        let stream = self.stream.get_or_insert_with(|| {
            let mut stream = ChaCha20Rng::from_seed(self.chance.key.0);
            stream.set_word_pos(self.chance.words_used.into());
            stream
        });
        self.chance.words_used += 1;
        stream.next_u32()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first words of RFC 8439's test vector A.1 #1: an all-zero key and nonce.
    const WORDS: [u32; 5] = [0xade0_b876, 0x903d_f1a0, 0xe56a_5d40, 0x28bd_8653, 0xb819_d2bd];

    fn zero() -> Chance {
        Chance::new(Secret([0; 32]))
    }

    #[test]
    fn the_stream_is_chacha20_and_carries_on_between_moves() {
        let mut chance = zero();
        assert_eq!(WORDS.map(|_| chance.draws().word()), WORDS);
    }

    #[test]
    fn dice_and_shuffles_follow_from_the_words() {
        let mut chance = zero();
        let mut draws = chance.draws();
        assert_eq!(WORDS.map(|_| draws.die()), WORDS.map(|word| (word % 6) as u8 + 1));

        let mut items = ['a', 'b', 'c', 'd'];
        zero().draws().shuffle(&mut items);
        assert_eq!([WORDS[0] % 4, WORDS[1] % 3, WORDS[2] % 2], [2, 0, 0]);
        assert_eq!(items, ['b', 'd', 'a', 'c']);
    }

    #[test]
    fn a_word_that_would_bias_the_draw_is_skipped() {
        assert_eq!(zero().draws().below(0xa000_0000), WORDS[1] as usize);
    }
}
