//! The report of `inkpop doctor`: one web page, with its pictures inside it.

use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use quick_xml::escape::escape;

const STYLE: &str = "body { font: 15px/1.4 sans-serif; margin: 2em; color: #221c33; background: #fff } \
    figure { display: inline-block; margin: 0 8px 8px 0 } pre { overflow-x: auto } .failed { color: #c00 }";

/// The result of one check.
#[derive(Default)]
pub struct Finding {
    pub name: &'static str,
    pub subject: &'static str,
    pub has_passed: bool,
    pub summary: String,
    /// PNG files, with their captions.
    pub pictures: Vec<(&'static str, Vec<u8>)>,
    pub table: String,
}

pub struct Report {
    /// The version, the system and the devices.
    pub machine: String,
    pub findings: Vec<Finding>,
    /// The folders whose names must not show, since they may hold the user's own.
    pub private_folders: Vec<PathBuf>,
}

impl Report {
    pub fn failures(&self) -> Vec<&'static str> {
        self.findings.iter().filter(|one| !one.has_passed).map(|one| one.name).collect()
    }

    /// `running` names the check that is about to start, and is `None` once all have finished.
    pub fn to_html(&self, running: Option<&str>) -> String {
        let verdict = match (running, &self.failures()[..]) {
            (Some(name), _) => format!("inkpop stopped during the check '{name}'."),
            (None, []) => "Every check passed.".into(),
            (None, names) => format!("These checks failed: {}.", names.join(", ")),
        };
        let sections = String::from_iter(self.findings.iter().map(|one| self.section(one)));
        format!(
            "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n<title>inkpop doctor</title>\n\
             <style>{STYLE}</style>\n<h1>inkpop doctor</h1>\n<p><b>{verdict}</b></p>\n<pre>{}</pre>\n{sections}</html>\n",
            self.text(&self.machine)
        )
    }

    fn section(&self, finding: &Finding) -> String {
        let Finding { name, subject, has_passed, summary, pictures, table } = finding;
        let figure = |(caption, png): &(&str, Vec<u8>)| {
            format!(
                "<figure><img alt='{caption}' src='data:image/png;base64,{}'><figcaption>{caption}</figcaption></figure>\n",
                BASE64_STANDARD.encode(png)
            )
        };
        let verdict = if *has_passed { "passed" } else { "failed" };
        format!(
            "<h2 class={verdict}>{name}: {verdict}</h2>\n<p>{subject}: {}</p>\n{}<pre>{}</pre>\n",
            self.text(summary),
            String::from_iter(pictures.iter().map(figure)),
            self.text(table)
        )
    }

    fn text(&self, text: &str) -> String {
        let named = self.private_folders.iter().filter(|folder| folder.file_name().is_some());
        let mut folders = Vec::from_iter(named.map(|folder| folder.display().to_string()));
        // A folder inside another must go first, or its own name would remain.
        folders.sort_by_key(|folder| std::cmp::Reverse(folder.len()));
        escape(folders.iter().fold(text.to_owned(), |text, folder| text.replace(folder, "...")))
            .into()
    }
}
