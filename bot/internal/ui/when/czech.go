package when

var czechNumbers = counted(1, "jednu|jeden", "dve|dva", "tri", "ctyri", "pet", "sest", "sedm", "osm", "devet", "deset",
	"jedenact", "dvanact")

// czech has no dates of its own: "8. ledna" is read as "8. January" is.
func czech() []rule {
	const hours = ` ?(?:hodin[uy]?|hod\.?)`
	hour := `(\d\d?|` + czechNumbers.choice() + `)`
	periods := lexicon[period]{"rano": morning, "dopoledne": morning, "odpoledne": afternoon, "vecer": evening, "v noci": night}
	return []rule{
		of(0, `ve|v|od|na|o|dne`, nil),

		of(clockPart, `ve? `+hour+`()`, readSpokenClock),
		of(clockPart, hour+`()`+hours, vaguely(readSpokenClock)),
		of(clockPart, `(\d\d?)[:.](\d\d)()`+hours, readClock),
		namedHours(lexicon[int]{"poledne": 12, "pulnoc": 24, "pulnoci": 24}),
		of(periodPart, periods.group(), readPeriod(periods)),
		hourOfPeriod(hour+` `, periods),

		weekday(`(?:(?:tento|tuto|tenhle|tuhle|toto) |(pristi) )?`,
			counted(0, "nedele|nedeli", "pondeli", "utery", "streda|stredu", "ctvrtek", "patek", "sobota|sobotu"), ``),
		beforeClock(weekday(`()`, counted(0, "ne", "po", "ut", "st", "ct", "pa", "so"), `\.?`)),
		weeks(counted(0, "tento tyden|tenhle tyden", "pristi tyden"), mondayFirst),
		relativeDays(counted(-1, "vcera", "dnes|dneska", "zitra|zejtra", "pozitri")),

		of(waitPart, `ted|hned|ihned|nyni`, nil),
		wait{
			before: `za`, and: `(?:a )?`, amount: `(` + decimal + `|` + czechNumbers.choice() + `)?`, half: `pul ?hodin[uy]|pul`,
			weeks: `tyden|tydn[yu]`, days: `den|dn[yiu]`, hours: `hodin[uy]?|hod\.?|h`, minutes: `minut[uy]?|min\.?`,
			seconds: `sekund[uy]?|vterin[uy]?`,
		}.rule(),
	}
}
