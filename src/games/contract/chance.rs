//! Every roll and shuffle of a game, drawn from its secret.
//!
//! Only ChaCha20's raw words are used. `rand` may change its ranges and shuffles between
//! versions, and an old game must always give the same deal.

use rand::rngs::ChaCha20Rng;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize, Serializer};
use sha2::{Digest, Sha256};

/// Hex digits of the commitment that name a game.
const GAME_ID_DIGITS: usize = 12;

/// Hidden until its game is over. It has no `Debug`, which keeps it out of logs.
#[derive(Clone, Copy, Deserialize)]
pub struct Secret(#[serde(with = "hex")] [u8; 32]);

/// Two are stored with every move, and `hex::serialize` builds a string a character at a time.
impl Serialize for Secret {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut digits = [0; 64];
        hex::encode_to_slice(self.0, &mut digits).expect("a byte is two digits");
        serializer.serialize_str(str::from_utf8(&digits).expect("digits are ASCII"))
    }
}

impl Secret {
    pub fn draw(entropy: &mut dyn Rng) -> Self {
        let mut bytes = [0; 32];
        entropy.fill_bytes(&mut bytes);
        Secret(bytes)
    }

    pub fn commitment(&self) -> String {
        hex::encode(Sha256::digest(self.0))
    }

    pub fn reveal(&self) -> String {
        hex::encode(self.0)
    }

    pub fn game_id(&self) -> String {
        self.commitment()[..GAME_ID_DIGITS].to_owned()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Chance {
    key: Secret,
    words_used: u64,
}

impl Chance {
    /// A salt must not be empty, or the key could be the hash of the secret, which is the public commitment.
    pub fn new<'a>(secret: Secret, salts: impl IntoIterator<Item = &'a str>) -> Self {
        let mix = |key: Secret, salt| {
            Secret(Sha256::new().chain_update(salt).chain_update(key.0).finalize().into())
        };
        Chance { key: salts.into_iter().fold(secret, mix), words_used: 0 }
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
        Chance::new(Secret([0; 32]), [])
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

    /// The vector in protocol.md, which was worked out with OpenSSL.
    #[test]
    fn salts_are_mixed_in_as_published() {
        let secret = Secret(std::array::from_fn(|at| at as u8));
        let mut chance = Chance::new(secret, ["lucky", "好运来"]);
        let published = include_str!("../../../protocol.md");
        assert!(
            published.contains(&secret.commitment()) && published.contains(&chance.key.reveal())
        );
        let mut draws = chance.draws();
        assert_eq!(draws.below(2), 1);
        let mut cups = [[0; 5]; 2].map(|cup| cup.map(|_| draws.die()));
        cups.iter_mut().for_each(|cup| cup.sort_unstable());
        assert_eq!(cups, [[2, 3, 3, 5, 6], [1, 3, 4, 4, 6]]);
    }

    #[test]
    fn a_word_that_would_bias_the_draw_is_skipped() {
        assert_eq!(zero().draws().below(0xa000_0000), WORDS[1] as usize);
    }
}
