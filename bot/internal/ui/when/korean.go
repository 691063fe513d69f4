package when

var koreanNumbers = counted(1, "한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉", "열", "열한", "열두")

func korean() []rule {
	hour := `(\d\d?|` + koreanNumbers.choice() + `) ?시`
	weekdays := counted(0, "일", "월", "화", "수", "목", "금", "토")
	periods := lexicon[period]{
		"새벽": smallHours, "아침": morning, "오전": morning, "낮": midday, "오후": afternoon, "저녁": evening, "밤": night,
	}
	return []rule{
		of(clockPart, hour+`()`, readSpokenClock),
		of(clockPart, hour+` ?(\d\d?) ?분`, readSpokenClock),
		of(clockPart, hour+` ?(반)`, readSpokenClock),
		namedHours(lexicon[int]{"정오": 12, "자정": 24}),
		of(periodPart, periods.group(), readPeriod(periods)),

		of(yearPart, `(\d{4}) ?년`, readYear),
		of(datePart, `(\d\d?) ?월 ?(\d\d?) ?일`, readMonthFirst),
		of(datePart, `(\d\d?) ?일`, readDayOfMonth),

		weekday(`(?:이번 ?|(다음) ?)?`, weekdays, `요일`),
		weekday(`()\(`, weekdays, `(?:요일)?\)`),
		beforeClock(weekday(`()`, weekdays, ``)),
		weeks(counted(0, "이번 주|이번주", "다음 주|다음주|담주"), mondayFirst, sundayFirst),
		relativeDays(counted(-1, "어제", "오늘", "내일", "모레|내일모레")),

		of(waitPart, `지금`, nil),
		wait{
			amount: `(` + decimal + `|` + koreanNumbers.choice() + `)`, half: `반 ?시간|반`, after: ` ?(?:후|뒤)`,
			weeks: `주일?`, days: `일`, hours: `시간`, minutes: `분`, seconds: `초`,
		}.rule(),
	}
}
