package when

func english() []rule {
	const ordinal = `(\d\d?)(?:st|nd|rd|th)?`
	month := monthIn(isLatin)
	weekdays := counted(0, "sun|sunday", "mon|monday", "tue|tues|tuesday", "wed|weds|wednesday", "thu|thur|thurs|thursday",
		"fri|friday", "sat|saturday")
	periods := lexicon[period]{"morning": morning, "afternoon": afternoon, "evening": evening, "night": night}
	return []rule{
		of(0, `on the|on|the|at`, nil),

		of(clockPart, `(\d\d?)h(\d\d)()`, vaguely(readClock)),
		of(clockPart, `(\d\d?)(?:[:.](\d\d))?() ?h`, vaguely(read24HourClock)),
		of(clockPart, `(\d\d?)(?: ?[:.] ?(\d\d)(?::(\d\d))?)? ?([ap])\.?m\.?`, read12HourClock),
		of(clockPart, `at ?(\d\d?)()`, readSpokenClock),
		namedHours(lexicon[int]{"noon": 12, "midday": 12, "midnight": 24}),

		of(periodPart, `(?:in the|this|at) `+periods.group(), readPeriod(periods)),
		// After the time, the word is more likely to begin a name: "19:00 Night Cup".
		beforeClock(of(periodPart, periods.group(), readPeriod(periods))),
		hourOfPeriod(`(\d\d?) (?:in the|at) `, periods),

		of(datePart|yearPart, yearFirst+` ?t`, func(p *phrase, g []string) bool { p.dangling = true; return readYearFirst(p, g) }),
		of(datePart, ordinal+`\.? ?(?:of )?`+month, readDayFirst),
		of(datePart|yearPart, `(\d\d?)-`+month+`-(\d{4})`, readDayFirst),
		of(datePart, month+` ?(?:the )?`+ordinal, readMonthFirst),

		weekday(`(?:this |(next) )?`, weekdays, `\.?`),
		weeks(counted(0, "this week", "next week"), mondayFirst, sundayFirst),
		relativeDays(counted(-1, "yesterday", "today", "tomorrow", "day after tomorrow")),
		periodOfDay(`tonight`, 0, evening),

		of(offsetPart, `utc|gmt|z`, nil),
		of(offsetPart, `(utc|gmt) ?([+-]) ?(\d\d?)(?::?(\d\d))?`, readOffset),

		of(waitPart, `now`, nil),
		wait{
			before: `in`, and: `(?:and )?`, amount: `(` + decimal + `|half an? |an? )`, half: `a half`,
			weeks: `weeks?|w`, days: `days?|d`, hours: `hours?|hrs?|h`, minutes: `minutes?|mins?|m`, seconds: `seconds?|secs?|s`,
		}.rule(),
		of(waitPart, `in ?(\d{1,4}) ?h ?(\d\d)`, readHoursAndMinutes),
	}
}
