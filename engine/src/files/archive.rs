//! Zip archives as folders: `pack.zip/hero/hero.pmx` names a member, which is unpacked in memory.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom, Take};
use std::path::Path;

use codepage_437::{BorrowFromCp437, CP437_CONTROL};
use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS};
use zip::ZipArchive;

use super::package::running_executable;
use super::{ends_in, member_name};
use crate::budget::Reservation;
use crate::diagnostic::{Error, Result, ensure, fault};

/// The code pages that archives from Japan, China, Taiwan and Korea have their names in.
pub const CODE_PAGES: [&Encoding; 4] = [SHIFT_JIS, GBK, BIG5, EUC_KR];
pub(super) const MAX_MEMBERS: usize = 20_000;
pub(super) const MAX_MEMBER_GIB: u64 = 1;

#[derive(Clone, Copy)]
struct Member {
    index: usize,
    bytes: u64,
}

pub struct Archive {
    zip: ZipArchive<BufReader<Take<File>>>,
    /// The files, by their paths with forward slashes.
    members: BTreeMap<String, Member>,
}

fn split_at_package(path: &Path) -> Option<(&'static Path, String)> {
    let executable = running_executable()?;
    Some((executable, member_name(executable, path).filter(|name| !name.is_empty())?))
}

/// The running package and the member that a path names, if it has one. Only a package's archives open in place.
fn packed_member(path: &Path) -> Option<(Archive, Member)> {
    let (executable, name) = split_at_package(path)?;
    let package = Archive::open(executable).ok()?;
    package.members.get(&name).copied().map(|member| (package, member))
}

/// The archive that a path lies in or names, and the rest of the path.
pub fn split_at_archive(path: &Path) -> Option<(&Path, String)> {
    let is_archive = |file: &&Path| {
        ends_in(file, &["zip"]) && (file.is_file() || packed_member(file).is_some())
            || running_executable() == Some(file)
    };
    let archive = path.ancestors().find(is_archive)?;
    Some((archive, member_name(archive, path)?))
}

/// Like [`split_at_archive`], for a path that goes on past the archive. A packed archive is its package's member.
pub(super) fn member_of(path: &Path) -> Option<(&Path, String)> {
    let (archive, name) = split_at_archive(path)?;
    if name.is_empty() { split_at_package(path) } else { Some((archive, name)) }
}

fn damaged(error: impl std::fmt::Display) -> Error {
    fault!("the zip archive cannot be read ({error}); download it again, or unpack it")
}

/// An archive does not say which code page its names are in. Most byte strings are valid in several,
/// and a wrong one shows as half-width katakana and private-use characters.
fn code_page_of<'a>(names: impl Iterator<Item = &'a [u8]> + Clone) -> Option<&'static Encoding> {
    let oddities = |page: &'static Encoding| -> Option<usize> {
        let is_odd = |letter| matches!(letter, '\u{e000}'..='\u{f8ff}' | '\u{ff61}'..='\u{ff9f}');
        let decode = |name| page.decode_without_bom_handling_and_without_replacement(name);
        names.clone().map(|name| Some(decode(name)?.matches(is_odd).count())).sum()
    };
    let fitting = CODE_PAGES.into_iter().filter_map(|page| Some((page, oddities(page)?)));
    fitting.min_by_key(|fit| fit.1).map(|fit| fit.0)
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || match packed_member(path) {
            Some((mut package, Member { index, bytes })) => {
                let start = package.zip.by_index_raw(index)?.data_start().unwrap_or_default();
                let mut file = package.zip.into_inner().into_inner().into_inner();
                file.seek(SeekFrom::Start(start)).map(|_| file.take(bytes))
            }
            None => Ok(File::open(path)?.take(path.metadata()?.len())),
        };
        let file = open().map_err(|error| fault!("{error}"))?;
        let zip = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
        ensure!(
            zip.len() <= MAX_MEMBERS,
            "the zip archive has over {MAX_MEMBERS} files; unpack it"
        );
        let mut stored = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(damaged)?;
            if entry.is_file() {
                stored.push((entry.name_raw().to_vec(), Member { index, bytes: entry.size() }));
            }
        }
        let names = stored.iter().map(|one| &one.0[..]);
        let page = code_page_of(names.filter(|name| str::from_utf8(name).is_err()));
        let decode = |name: &[u8]| {
            let text = match (str::from_utf8(name), page) {
                (Ok(text), _) => text.into(),
                (_, Some(page)) => page.decode_without_bom_handling(name).0,
                (_, None) => Cow::borrow_from_cp437(name, &CP437_CONTROL),
            };
            let parts = text.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
            Vec::from_iter(parts).join("/")
        };
        // macOS stores each file's attributes as a namesake that starts with "._".
        let is_content =
            |name: &str| !name.split('/').any(|part| part == ".." || part.starts_with("._"));
        let members = stored.iter().map(|(name, member)| (decode(name), *member));
        Ok(Self { zip, members: members.filter(|one| is_content(&one.0)).collect() })
    }

    /// Each file's path and its unpacked size.
    pub fn files(&self) -> impl Iterator<Item = (&str, u64)> {
        self.members.iter().map(|(name, member)| (&**name, member.bytes))
    }

    pub fn has_file(&self, name: &str) -> bool {
        self.members.contains_key(name)
    }

    /// The names of the files and folders in one folder, which is empty for the top one.
    pub fn entries(&self, folder: &str) -> BTreeSet<&str> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let below = self.members.keys().filter_map(|name| name.strip_prefix(&prefix));
        below.filter_map(|rest| rest.split('/').next()).collect()
    }

    pub fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        let Member { index, bytes } = *self.members.get(name).ok_or(fault!("no such file"))?;
        ensure!(
            bytes <= MAX_MEMBER_GIB << 30,
            "it is over {MAX_MEMBER_GIB} GiB, which is too large to read from a zip archive; unpack it"
        );
        let (_fits, mut content) = (Reservation::new(bytes as usize)?, Vec::new());
        // One byte more reaches the end of the stream, where its checksum is tested.
        let mut stream = self.zip.by_index(index).map_err(damaged)?.take(bytes + 1);
        stream.read_to_end(&mut content).map_err(damaged)?;
        match content.len() as u64 == bytes {
            true => Ok(content),
            false => Err(damaged("a file is not of its stated size")),
        }
    }
}
