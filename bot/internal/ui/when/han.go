package when

const (
	hanNumeral = `[零一二两兩三四五六七八九十]{1,3}`
	hanNumber  = `(\d\d?|` + hanNumeral + `)`
	hanAmount  = `(` + decimal + `|` + hanNumeral + `)`
)

// inHan gives the rules that Japanese and Chinese share.
func inHan() []rule {
	const hour = hanNumber + ` ?[時时点點]`
	periods := lexicon[period]{
		"未明": smallHours, "朝": morning, "午前": morning, "昼": midday, "午後": afternoon, "夕方": evening, "晩": evening,
		"夜": night, "深夜": night,

		"凌晨": smallHours, "早": morning, "早上": morning, "早晨": morning, "上午": morning, "中午": midday, "下午": afternoon,
		"傍晚": evening, "晚": evening, "晚上": night, "夜里": night, "半夜": night,
	}
	return []rule{
		of(clockPart, hour+`()[整钟鐘]?`, readSpokenClock),
		of(clockPart, hour+` ?`+hanNumber+` ?分`, readSpokenClock),
		of(clockPart, hour+`(半|一刻|三刻|\d\d|[零二三四五]?十[一二三四五六七八九]?)`, readSpokenClock),
		namedHours(lexicon[int]{"正午": 12, "午夜": 24}),
		of(periodPart, periods.group(), readPeriod(periods)),

		of(yearPart, `(\d{4}) ?年`, readYear),
		of(datePart, hanNumber+` ?月 ?`+hanNumber+` ?[日号號]`, readMonthFirst),
		of(datePart, hanNumber+` ?[日号號]`, readDayOfMonth),
	}
}

func japanese() []rule {
	weekdays := counted(0, "日", "月", "火", "水", "木", "金", "土")
	return []rule{
		weekday(`(次の|今度の)?`, weekdays, `曜日?`),
		weekday(`()\(`, weekdays, `(?:曜日?)?\)`),
		beforeClock(weekday(`()`, weekdays, ``)),
		weeks(counted(0, "今週", "来週", "再来週"), mondayFirst, sundayFirst),
		relativeDays(counted(-1, "昨日|きのう", "今日|本日|きょう", "明日|あした|あす", "明後日|あさって")),
		periodOfDay(`今夜|今晩`, 0, night),
		periodOfDay(`明晩`, 1, night),

		of(waitPart, `今すぐ|今から|いますぐ`, nil),
		wait{
			amount: hanAmount, half: `半`, after: ` ?後`,
			weeks: `週間`, days: `日`, hours: `時間`, minutes: `分`, seconds: `秒`,
		}.rule(),
	}
}

func chinese() []rule {
	const week, hours = `(?:周|週|星期|礼拜|禮拜)`, `(?:小时|小時|钟头)`
	weekdays, ahead := counted(0, "日|天", "一", "二", "三", "四", "五", "六"), counted(0, "这|這|本", "下", "下下")
	return []rule{
		weekday(`()`+week, weekdays, ``),
		weekday(`()\(`+week, weekdays, `\)`),
		of(weekPart|weekdayPart, ahead.group()+`[个個]?`+week+weekdays.group(), func(p *phrase, groups []string) bool {
			p.weeksAhead, p.weekStarts, p.weekday = ahead[groups[0]], []weekStart{mondayFirst}, weekdays[groups[1]]
			return true
		}),
		relativeDays(counted(-1, "昨天", "今天", "明天", "后天|後天", "大后天|大後天")),
		periodOfDay(`今晚`, 0, night),
		periodOfDay(`明晚`, 1, night),
		periodOfDay(`明早`, 1, morning),

		of(waitPart, `现在|現在|马上|立即`, nil),
		wait{
			amount: hanAmount, half: `半[个個]?` + hours, after: ` ?[以之]?[后後]`,
			// In "两个半小时" the half comes between the number and its unit.
			weeks: `[个個]?` + week, days: `天`, hours: `[个個]?` + hours + `|[个個]`, minutes: `分钟|分鐘|分`, seconds: `秒钟?`,
		}.rule(),
	}
}
