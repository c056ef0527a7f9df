//! Tells an article's answer from what surrounds it.

/// What a section is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Headed as the answer or the fix.
    Answer,
    Ordinary,
    /// Describes the problem: good for finding the entry, and no news to the customer.
    Background,
    /// Related links, change logs and the like.
    Furniture,
}

/// The role of a stock heading. Such a heading labels the page, and is never quoted.
pub fn role(heading: &str) -> Option<Role> {
    let heading = heading.trim().trim_end_matches(':').to_lowercase();
    let stock = [
        (
            Role::Answer,
            regex!(
                r"^(answer|solution|resolution|resolving the problem|fix|workarounds?( and mitigations)?|remediation(/fixes)?|content|problem conclusion|local fix)$"
            ),
        ),
        (
            Role::Ordinary,
            regex!(r"^(cause|summary|overview|introduction|(\w+ )?(description|details)|faqs?)$"),
        ),
        (
            Role::Background,
            regex!(
                r"^(question|issue|problem( ?\(abstract\)| summary)?|abstract|symptoms?|environment|diagnosing the problem|keywords)$"
            ),
        ),
        (
            Role::Furniture,
            regex!(
                r"^(related (information|articles|links)|references|see also|what.s next\??|apar status|(change|revision) history|(table of )?contents|(in|on) this (article|page)|subscribe|get notified .*|product alias.*|(tab )?navigation|was this .*helpful\??|.* language version\(s\))$"
            ),
        ),
    ];
    stock.into_iter().find(|(_, pattern)| pattern.is_match(&heading)).map(|(role, _)| role)
}

pub(super) fn opens_contents(text: &str) -> bool {
    regex!(r"^(?i:(in|on) this (article|page|guide|tutorial)\b.*:|(table of )?contents:?|jump to:)$")
        .is_match(text.trim())
}

/// Does this lead into what follows it?
pub(super) fn introduces(text: &str) -> bool {
    text.trim_end().trim_end_matches('-').ends_with([':', ';'])
}

pub(super) fn is_warning(text: &str) -> bool {
    regex!(r"^(?i:(please )?notes?|important( note)?|warning|caution|danger|before you (begin|start))\s*[:!]")
        .is_match(text)
}

/// Does the heading mark a section that applies to the whole article?
pub fn heads_warning(heading: &str) -> bool {
    regex!(r"^(?i:warnings?|caution|danger|important( notes?)?|safety( \w+)?|before you (begin|start)|requirements|prerequisites)[:!]?$").is_match(heading.trim())
}

pub(super) fn forbids(sentence: &str) -> bool {
    regex!(r"^(?i:(please )?(do not|don['’]t|never)) ").is_match(sentence)
}

/// "Note:" or the like, with nothing after it.
pub(super) fn is_label(text: &str) -> bool {
    introduces(text) && crate::words::count(text) <= 3 && (is_warning(text) || text.starts_with("Tip"))
}

pub(super) fn sets_condition(text: &str) -> bool {
    regex!(r"^If .*:$|\b(must|unless|can only|only (be )?available|cannot|can['’]t|not (possible|available)|no longer supports?)\b").is_match(text)
}

/// Does the sentence make sense only after the one before it?
pub(super) fn leans_back(sentence: &str) -> bool {
    regex!(r"^(For (example|instance)|This|These|That|They|It|Also|Additionally|Then|If (so|not)|Otherwise)\b|^(\w+ ){1,2}also\b").is_match(sentence)
}

/// Is the whole line a page's footer, or a picture or attachment that only its own site can show?
pub(super) fn is_debris(line: &str) -> bool {
    regex!(r"^\s*(?:(?i:cross reference information|change history:|last (updated|modified)( date)?:|copyright ©|©).*|(\S* ?\[/\S+\]\s*)+)$").is_match(line)
}

/// A short line on its own, which heads what follows it.
pub(super) fn is_caption(text: &str) -> bool {
    crate::words::count(text) <= 6
        && !text.contains(['/', '=', '<'])
        && !text.trim_end().ends_with(['.', '!'])
}

/// Does the sentence point at something that a reply will not have: a link that lost its address,
/// a picture, an attachment, another part of the page?
pub(super) fn dangles(sentence: &str) -> bool {
    let pointer = regex!(
        r"(?ix)
        ^(learn|read|find\ out)\ (more|how|about|what|why)\b
        | \bclick\ here\b | [\[(](see\ )?attached[\])]
        | ^(in\ )?this\ (article|guide|document|technote),?\ (we|you|will|describes|explains|shows|provides|contains|walks|covers)\b
        | ^(click|select|choose)\ (on\ )?(a|the|an|each)\ [\w\ ]*(question|topic|issue|option|link|tab)s?\ (below|to\ learn)
        | ^(here\ are|below\ are|see)\ .*(frequently\ asked|common)\ questions
        | ^(please\ )?(see|refer\ to|check|watch|view)\b.*\b(attached\ \w+|(above|attached|attachment|screenshot|video|image|figure)(\ below|\ for\b|[.:]))
        | ^(the|this)\ (attached|following)\ (screenshot|screen\ shot|image|figure|video)
        | ^(show\ me\ (how|more)|back\ to\ top|was\ this\ (article\ )?helpful)"
    );
    pointer.is_match(sentence)
        && !sentence.contains("://")
        && !sets_condition(sentence)
        && !crate::words::is_negated(sentence)
}
