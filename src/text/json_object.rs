//! Writes one JSON object from pieces, some of which are JSON already.
//!
//! An event is serialised once for all its readers and the log, and each adds fields of its own.

use serde::Serialize;

pub struct ObjectWriter<'a> {
    out: &'a mut Vec<u8>,
    is_empty: bool,
}

impl<'a> ObjectWriter<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        out.push(b'{');
        ObjectWriter { out, is_empty: true }
    }

    /// Begins with the fields of `object`, which must serialise as one.
    pub fn extending(object: &impl Serialize, out: &'a mut Vec<u8>) -> Self {
        append(object, out);
        out.pop();
        let is_empty = out.last() == Some(&b'{');
        ObjectWriter { out, is_empty }
    }

    pub fn field(&mut self, key: &'static str, value: &(impl Serialize + ?Sized)) {
        self.key(key);
        append(value, self.out);
    }

    pub fn raw_field(&mut self, key: &'static str, json: &str) {
        self.key(key);
        self.out.extend_from_slice(json.as_bytes());
    }

    /// A list of strings that need no escaping, such as the moves in `legal`.
    pub fn words<T>(&mut self, key: &'static str, words: &[T], spell: impl Fn(&T, &mut String)) {
        let mut list = String::with_capacity(8 * words.len() + 2);
        for word in words {
            list += if list.is_empty() { "[\"" } else { "\",\"" };
            spell(word, &mut list);
        }
        list += if words.is_empty() { "[]" } else { "\"]" };
        self.raw_field(key, &list);
    }

    /// Adds the fields of an object in compact JSON.
    pub fn merge(&mut self, object: &str) {
        let fields = &object[1..object.len() - 1];
        if !fields.is_empty() {
            self.separate();
            self.out.extend_from_slice(fields.as_bytes());
        }
    }

    /// Closes the object, and ends its line.
    pub fn finish(self) {
        self.out.extend_from_slice(b"}\n");
    }

    fn key(&mut self, key: &'static str) {
        self.separate();
        self.out.push(b'"');
        self.out.extend_from_slice(key.as_bytes());
        self.out.extend_from_slice(b"\":");
    }

    fn separate(&mut self) {
        if !self.is_empty {
            self.out.push(b',');
        }
        self.is_empty = false;
    }
}

fn append(value: &(impl Serialize + ?Sized), out: &mut Vec<u8>) {
    serde_json::to_writer(out, value).expect("every map has text for keys");
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn any_pieces_make_one_valid_object() {
        for (start, merged, words) in
            [(json!({}), "{}", &[][..]), (json!({"a": {}}), r#"{"b":1}"#, &["x", "y"])]
        {
            let mut out = Vec::new();
            let mut object = ObjectWriter::extending(&start, &mut out);
            object.merge(merged);
            object.words("legal", words, |word, list| *list += word);
            object.field("text", "\"");
            object.raw_field("view", "[1]");
            object.finish();

            let mut wanted = json!({"legal": words, "text": "\"", "view": [1]});
            for part in [start, serde_json::from_str(merged).unwrap()] {
                wanted.as_object_mut().unwrap().extend(part.as_object().unwrap().clone());
            }
            assert_eq!(serde_json::from_slice::<Value>(&out).unwrap(), wanted);
        }
    }
}
