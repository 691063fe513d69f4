package when

var russianNumbers = counted(1, "один|одну", "два|две", "три", "четыре", "пять", "шесть", "семь", "восемь", "девять", "десять",
	"одиннадцать", "двенадцать")

func russian() []rule {
	const hours, minutes = `час(?:ов|а)?|ч\.?`, `минут[уы]?|мин\.?`
	hour := `(\d\d?|` + russianNumbers.choice() + `)`
	periods := lexicon[period]{
		"утра": morning, "утром": morning, "дня": midday, "днем": midday, "вечера": evening, "вечером": evening,
		"ночи": night, "ночью": night,
	}
	return []rule{
		of(0, `во|в|на|с|к`, nil),

		of(clockPart, `в `+hour+`()`, readSpokenClock),
		of(clockPart, `в час`, func(p *phrase, _ []string) bool { return readSpokenClock(p, []string{"1", ""}) }),
		of(clockPart, hour+` ?(?:`+hours+`)(?: ?(\d\d?) ?(?:`+minutes+`))?`, vaguely(readSpokenClock)),
		// With other minutes, "19-20" is more likely to be a span of hours.
		of(clockPart, `(\d\d?)-(00|30|45)()`, vaguely(readClock)),
		namedHours(lexicon[int]{"полдень": 12, "полночь": 24}),
		of(periodPart, periods.group(), readPeriod(periods)),
		hourOfPeriod(hour+` `, periods),

		of(datePart, `(\d\d?)(?:-?(?:го|е))? ?`+monthIn(isCyrillic), readDayFirst),
		of(yearPart, `(\d{4}) ?(?:года|г\.?)`, readYear),

		weekday(`(?:(?:этот?|эту|ближайш(?:ий|ую|ее)) |(следующ(?:ий|ая|ую|ее)) )?`, counted(0, "воскресенье|вс", "понедельник|пн",
			"вторник|вт", "среда|среду|ср", "четверг|чт", "пятница|пятницу|пт", "суббота|субботу|сб"), `\.?`),
		weeks(counted(0, "этой неделе", "следующей неделе"), mondayFirst),
		relativeDays(counted(-1, "вчера", "сегодня", "завтра", "послезавтра")),

		of(waitPart, `сейчас`, nil),
		wait{
			before: `через`, and: `(?:и )?`, amount: `(` + decimal + `|полтора|` + russianNumbers.choice() + `)?`, half: `пол ?часа`,
			weeks: `недел[юиь]`, days: `день|дня|дней|сутки|суток`, hours: hours, minutes: minutes, seconds: `секунд[уы]?|сек\.?`,
		}.rule(),
	}
}
