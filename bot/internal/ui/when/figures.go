package when

const yearFirst = `(\d{4}) ?[-./] ?(\d\d?) ?[-./] ?(\d\d?)`

// inFigures gives the rules that need no letters, and so belong to every language.
func inFigures() []rule {
	return []rule{
		of(0, `@`, nil),

		of(clockPart, `(\d\d?) ?: ?(\d\d)(?::(\d\d)(?:\.0+)?)?`, readClock),
		of(clockPart, `(\d\d?)\.(\d\d)()`, vaguely(readClock)),
		of(clockPart, `@ ?(\d\d?)()`, readSpokenClock),

		of(datePart|yearPart, yearFirst+`\.?`, readYearFirst),
		of(datePart, `(\d\d?) ?\. ?(\d\d?)(?: ?\.)?`, readDayFirst),
		of(datePart|yearPart, `(\d\d?)\.(\d\d?)\.(\d\d)`, readDayFirst),
		of(datePart, `(\d\d?) ?/ ?(\d\d?)`, readDayFirst),
		of(datePart, `(\d\d?) ?/ ?(\d\d?)`, readMonthFirst),
		of(datePart|yearPart, `(\d\d?) ?[/-] ?(\d\d?) ?[/-] ?(\d{4}|\d\d)`, readDayFirst),
		of(datePart|yearPart, `(\d\d?) ?[/-] ?(\d\d?) ?[/-] ?(\d{4}|\d\d)`, readMonthFirst),
		of(yearPart, `(\d{4})`, readYear),

		of(offsetPart, `()([+-]) ?(\d\d?)(?::?(\d\d))?`, readOffset),
	}
}
