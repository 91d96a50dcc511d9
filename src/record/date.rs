//! A game's date, as each format wants it.

use jiff::civil::Date;

use super::Record;

const YEAR_FIRST: [&str; 5] = ["%Y-%m-%d", "%Y.%m.%d", "%Y/%m/%d", "%Y%m%d", "%Y年%m月%d日"];
const MONTH_FIRST: &str = "%m/%d/%Y";
const DAY_FIRST: [&str; 2] = ["%d/%m/%Y", "%d.%m.%Y"];

impl Record {
    /// The day that the date names, if it can name only one. Of several days, as SGF lists them, it is the first.
    fn day(&self) -> Option<Date> {
        let text = self.info.date.split([',', ' ', 'T']).next()?;
        let read = |format| Date::strptime(format, text).ok().filter(|date| date.year() >= 1000);
        match (read(MONTH_FIRST), DAY_FIRST.into_iter().find_map(read)) {
            (Some(american), Some(european)) if american != european && !self.date_is_month_first => None,
            (american, european) => american.or(european).or_else(|| YEAR_FIRST.into_iter().find_map(read)),
        }
    }

    /// Year-month-day, or as much of that as PGN's `2015.03.??` gives. Any other text stays as it is.
    pub(super) fn sgf_date(&self) -> String {
        let text = &self.info.date;
        match self.day() {
            Some(day) if text.chars().all(|c| c.is_ascii_digit() || matches!(c, '.' | '/')) => day.to_string(),
            _ if text.ends_with(".??") => text.trim_end_matches(".??").replace('.', "-"),
            _ => text.clone(),
        }
    }

    /// Month/day/year, or nothing: pente.org refuses a game whose date it cannot read.
    pub(super) fn pente_org_date(&self) -> String {
        self.day().map(|day| day.strftime(MONTH_FIRST).to_string()).unwrap_or_default()
    }
}
