//! Imports run one way: down the layers, and never in a circle, between files or between folders.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const LAYERS: &str = "cli tools server cluster store wire engine games command text limits system";

type Module = Vec<String>;
type Graph = BTreeMap<Module, BTreeSet<Module>>;

/// Each module's source, without its comments or its tests.
fn sources(folder: &Path, parent: &Module, found: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let mut module = parent.clone();
        module.extend((stem != "mod" && stem != "main").then(|| stem.to_owned()));
        if stem == "tests" {
            continue;
        } else if path.is_dir() {
            sources(&path, &module, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            found.insert(
                module,
                code.filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n"),
            );
        }
    }
}

/// The paths that a module's `use` lines name. A glob ends in `*`.
fn uses(module: &Module, source: &str, prefix: &str) -> Vec<Module> {
    let mut paths = Vec::new();
    for rest in format!("\n{source}").split(&format!("\n{prefix} ")).skip(1) {
        let tree = rest.split(';').next().unwrap();
        let (head, leaves) =
            tree.rsplit_once("::{").or_else(|| tree.rsplit_once("::")).unwrap_or((tree, ""));
        for leaf in leaves.split([',', '}']).filter_map(|leaf| leaf.split_whitespace().next()) {
            let mut path = module.clone();
            for part in head.split("::").chain([leaf]) {
                match part {
                    "crate" => path.clear(),
                    "super" => path.truncate(path.len() - 1),
                    "self" => {}
                    _ => path.push(part.to_owned()),
                }
            }
            paths.push(path);
        }
    }
    paths
}

/// A parent needs no `use` to call `child::function`.
fn children_called(module: &Module, source: &str, all: &BTreeMap<Module, String>) -> Vec<Module> {
    let code: Vec<_> = source.lines().filter(|line| line.starts_with(' ')).collect();
    let is_called = |child: &&Module| {
        let Some((name, parent)) = child.split_last() else { return false };
        parent == module && code.iter().any(|line| line.contains(&format!("{name}::")))
    };
    all.keys().filter(is_called).cloned().collect()
}

/// The file that defines what the path names, behind any re-exports. `None` for another crate's.
fn home(path: &[String], all: &BTreeMap<Module, String>) -> Option<Module> {
    if all.contains_key(path) {
        return Some(path.to_vec());
    }
    let (name, module) = path.split_last()?;
    let source = all.get(module)?;
    let kinds = ["struct", "enum", "trait", "type", "fn", "const", "static", "macro_rules!"];
    let words: Vec<_> = source.split(|c: char| !c.is_alphanumeric() && !"_!".contains(c)).collect();
    let exports =
        ["pub use", "pub(crate) use"].map(|prefix| uses(&module.to_vec(), source, prefix));
    let reexported = exports.concat().into_iter().find_map(|mut export| {
        let leaf = export.pop()?;
        export.push(name.clone());
        (leaf == *name || leaf == "*").then(|| home(&export, all))?
    });
    let is_defined = words.windows(2).any(|pair| kinds.contains(&pair[0]) && pair[1] == name);
    reexported.or(is_defined.then(|| module.to_vec()))
}

/// What is left when everything that imports nothing is taken away, again and again.
fn circles(mut graph: Graph) -> Graph {
    loop {
        let left: BTreeSet<_> = graph.keys().cloned().collect();
        let imported: BTreeSet<_> = graph.values().flatten().cloned().collect();
        graph.values_mut().for_each(|targets| targets.retain(|target| left.contains(target)));
        graph.retain(|module, targets| !targets.is_empty() && imported.contains(module));
        if graph.len() == left.len() {
            return graph;
        }
    }
}

#[test]
fn imports_run_one_way() {
    let mut all = BTreeMap::new();
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Vec::new(), &mut all);
    let (mut files, mut siblings) = (Graph::new(), Graph::new());
    for (module, source) in &all {
        let paths = [uses(module, source, "use"), children_called(module, source, &all)].concat();
        for target in paths.iter().filter_map(|path| home(path, &all)) {
            if target != *module {
                files.entry(module.clone()).or_default().insert(target.clone());
            }
            if let Some(fork) = module.iter().zip(&target).position(|(a, b)| a != b) {
                siblings
                    .entry(module[..=fork].to_vec())
                    .or_default()
                    .insert(target[..=fork].to_vec());
            }
        }
    }
    assert!(files.values().map(BTreeSet::len).sum::<usize>() > 500, "the imports were not found");

    let depth = |module: &Module| LAYERS.split(' ').position(|layer| layer == module[0]).unwrap();
    let parts = ["sessions", "players", "lobby", "tables", "tournaments"];
    let is_part = |module: &Module| {
        module.len() == 2 && module[0] == "engine" && parts.contains(&module[1].as_str())
    };
    for (module, targets) in &siblings {
        for target in targets {
            assert!(depth(module) <= depth(target), "{module:?} imports {target:?}");
            assert!(!(is_part(module) && is_part(target)), "{module:?} imports {target:?}");
        }
    }
    for (module, targets) in
        files.iter().filter(|(module, _)| module.last().is_some_and(|it| it == "rules"))
    {
        let is_prose =
            |part: &String| ["text", "command", "grammar", "bot"].contains(&part.as_str());
        assert!(!targets.iter().flatten().any(is_prose), "{module:?} imports {targets:?}");
    }
    assert_eq!(circles(files), Graph::new());
    assert_eq!(circles(siblings), Graph::new());
}
