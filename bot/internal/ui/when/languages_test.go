package when_test

import (
	"strings"
	"testing"
	"time"

	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/when"
)

// allSpellings is spellings with those of the other languages, a line for each.
func allSpellings() map[string]string {
	all := spellings()
	for meaning, lines := range map[string][]string{
		"2027-01-06 19:00": {
			"7 in the evening|this evening at 7",
			"v 19|v 19 hodin|19.00 hod.|dnes v 7 večer|dneska večer v sedm|VE STŘEDU V 19:00",
			"в 19|сегодня в 7 вечера|в семь часов вечера|вечером в 7|сегодня в 19-00",
			"19시|오늘 저녁 7시|오후 일곱 시에|오늘 밤 7:00",
			"１９時|今夜7時|本日午後7時から|今日の19:00に",
			"19点|今晚七点|今天下午7点整|晚上7:00",
		},
		"2027-01-07 19:00": {
			"tomorrow evening at 7", "zítra v 19:00|zitra 19:00|zítra od 19:00|ve čtvrtek v 7 večer|čt 19:00",
			"завтра в 19:00|Завтра, 19:00|чт 19:00", "내일 오후 7시|내일오후7시|내일 19:00", "明日19時|あした 午後7時|明日の夜7時",
			"明天晚上7点|明晚7点|明天 19:00|明天晚上七點",
		},
		"2027-01-08 19:00": {
			"friday night at 7|fri this week 19:00",
			"v pátek v 19:00|pá 19:00|tento pátek 19:00|8. ledna v 19:00|pátek 8. ledna 2027 19:00|pozítří v 19|za 2 dny v 7 večer",
			"в пятницу 19:00|в эту пятницу в 19:00|8 января в 19:00|8-го янв. 2027 г. в 19:00|послезавтра в 19|через два дня в 19:00",
			"금요일 오후 7시|이번 주 금요일 19시|1월 8일 19시|2027년 1월 8일 (금) 오후 7시|모레 저녁 7시|8일 19시|금 19:00|2일 후 19시",
			"金曜19時|今週の金曜日 19:00|1月8日19時|2027年1月8日（金）午後7時|明後日19時|8日19時|1/8(金) 19:00",
			"周五晚上7点|这个星期五19点|礼拜五晚7点|1月8号19:00|一月八日下午七点|后天晚上7点|两天后19点",
		},
		"2027-01-15 19:00": {
			"friday next week 19:00", "příští týden v pátek v 19:00", "на следующей неделе в пятницу в 19:00", "다음 주 금요일 19시",
			"来週の金曜19時", "下周五晚上7点|下个星期五19:00",
		},
		"2027-01-17 19:00": {"下周日19点|příští týden v neděli v 19:00"},
		"2027-01-12 10:00": {"周二上午十点"},
		"2027-02-05 19:00": {"5日19時|5号晚上7点"},
		"2027-06-01 19:00": {"1. června 19:00|1 июня 19:00"},
		"2027-07-01 19:00": {"1. července 19:00|1 июля 19:00"},
		"2028-01-05 19:00": {"1月5日 19:00"},
		"2027-01-07 07:00": {"zítra v 7 ráno|завтра в 7 утра|내일 오전 7시|明日の朝7時|明早7点|明日07時"},
		"2027-01-07 13:00": {"завтра в час дня|明天中午1点|내일 낮 1시"},
		"2027-01-07 12:00": {"zítra v poledne|завтра в полдень|내일 정오|내일 오후 12시|明日の正午|明日午後0時|明天中午12点"},
		"2027-01-07 00:00": {"o půlnoci|в полночь|오늘 밤 12시|자정|今晚12点"},
		"2027-01-07 02:00": {"dnes v noci ve 2|сегодня ночью в 2|今夜2時|明天凌晨两点"},
		"2027-01-06 19:30": {"в 19 часов 30 минут|오후 7시 반|19시 30분|午後7時半|19時30分|晚上七点半|19点30|晚上七点三十分"},
		"2027-01-06 19:15": {"晚上七点一刻|晚上七点十五"},
		"2027-01-06 12:00": {"teď|сейчас|지금|今すぐ|现在"},
		"2027-01-06 12:30": {"za půl hodiny|za 30 minut|через полчаса|через 30 мин|30분 후|30分後|半小时后|三十分钟以后"},
		"2027-01-06 13:00": {"za hodinu|через час|한 시간 뒤에|1時間後|一个小时后"},
		"2027-01-06 13:30": {"in an hour and a half|za hodinu a půl|через полтора часа|1시간 반 후|1時間半後|一个半小时后|1시간 30분 후"},
		"2027-01-06 14:00": {"in 2 hours|za 2 hodiny|za dvě hodiny|через 2 часа|2시간 후|2時間後|两小时后"},

		"2027-01-07 07:00 or 2027-01-07 19:00": {"zítra v 7|zítra v 7 hodin|завтра в 7|내일 7시|明日7時|明天7点"},
		"2027-01-07 07:30 or 2027-01-07 19:30": {"내일 7시 반|明日7時30分|明天七点半"},
		"2027-01-08 19:00 or 2027-01-15 19:00": {"příští pátek v 19:00|в следующую пятницу в 19:00|다음 금요일 19시|次の金曜19時"},
		"2027-01-10 19:00 or 2027-01-17 19:00": {"다음 주 일요일 19시|来週の日曜19時"},
		"2027-01-08 02:00 or 2027-01-09 02:00": {"в пятницу в 2 ночи|金曜の深夜2時"},
		"2027-01-08 00:00 or 2027-01-08 12:00": {"金曜午前12時"},

		when.ErrPast.Error():        {"včera v 19:00|сегодня в 9 утра|이번 주 월요일 19시|昨日19時|本周一19点"},
		when.ErrNoTimeOfDay.Error(): {"zítra|zítra večer|в пятницу|8 января|내일|1월 5일|1月5日|明日|明天晚上|下周五"},
		when.ErrUnreadable.Error():  {"в 19 утра|오전 19시|2月30日19時|1月8日(木)19時"},
	} {
		all[meaning] = strings.TrimPrefix(all[meaning]+"|"+strings.Join(lines, "|"), "|")
	}
	return all
}

func TestWhatIsNotUnderstoodIsNotGuessed(t *testing.T) {
	for typed := range strings.SplitSeq("v půl osmé|za den a půl|za|v|в половине восьмого|завтра 19-20|через|пятницув 19:00|2시간|후|"+
		"25時|1日半後|13月5日19時|十十点|下周|2027年5日19時|19:00 St|19:00 Night|19:00 月", "|") {
		if when.IsShaped(typed) {
			t.Errorf("%q is read as %s", typed, read(typed, wednesday(t), time.DateTime))
		}
	}
}

func TestTheDatesThatTheBotWritesCanBeTyped(t *testing.T) {
	for _, language := range text.Languages() {
		p := text.In(language)
		for ahead := 1; ahead <= 7; ahead++ {
			at := wednesday(t).AddDate(0, 0, ahead)
			for _, date := range []string{p.Date(at), p.LongDate(at)} {
				written := p.Label("unit.local_time", text.Part("weekday", p.Text(text.ID("weekday."+at.Weekday().String()))),
					text.Word("date", date), text.Word("time", "12:00"), text.Word("zone", ""))
				if got := read(written, wednesday(t), time.DateTime); got != at.Format(time.DateTime) {
					t.Errorf("%q is %s", written, got)
				}
			}
		}
	}
}

func TestTheExamplesCanBeTyped(t *testing.T) {
	for _, language := range text.Languages() {
		description := text.In(language).Label("param.start")
		_, examples, _ := strings.Cut(strings.ReplaceAll(description, "：", ": "), ": ")
		for example := range strings.SplitSeq(strings.NewReplacer("、", ", ", "，", ", ").Replace(examples), ", ") {
			if readings, err := when.Parse(example, wednesday(t)); len(readings) != 1 {
				t.Errorf("%s: %q gives %v and %v", language, example, readings, err)
			}
		}
	}
}

func TestFind(t *testing.T) {
	// A sure time is in square brackets, a doubtful one in braces, and a day alone in angle brackets.
	unmark := strings.NewReplacer("[", "", "]", "", "{", "", "}", "", "<", "", ">", "")
	for _, want := range []string{
		"Cup [tomorrow 19:00]", "Cup [7pm]", "Friday Cup [on Saturday at 7]", "Cup, [in 2 hours]", "Cup 3 [jan 8, 2027 19:00]",
		"Cup [fri 19:00] Prague", "Pohár [zítra v 19 hodin]", "Кубок [в пятницу 19:00]", "금요 대회 [내일 오후 7시]", "日本杯 [明日19時]",
		"İstanbul [19:00]", "Cup [tomorrow noon]",

		"Arena {24h}", "Cup {2.10}", "Friday Blitz {19:00}", "{tomorrow 19:00} Cup", "周末杯{明天晚上7点}", "Арена {2 часа}",
		"Around the World {in 80 Days}", "Gone {in 60 Seconds}",

		"Cup <tomorrow>", "Cup <tomorrow> 1900", "Cup <on Friday>", "Cup <8.1.2027>", "新年杯 <1月5日>",

		"Friday Blitz", "Black Friday", "Friday Night Blitz", "Midnight Cup", "High Noon", "Play now", "Cup 2027", "May 2027 Open",
		"League 2026/27", "Cup v2", "1v1 Cup", "5 in a row", "15x15", "Černý pátek", "Пятничный блиц", "금요일 대회", "오늘의 대회",
		"金曜カップ", "五子棋周五赛", "",
	} {
		got := unmark.Replace(want)
		if m, found := when.Find(got); found {
			marks := "<>"
			if m.Sure {
				marks = "[]"
			} else if m.HasHour {
				marks = "{}"
			}
			got = m.Before + marks[:1] + m.Time + marks[1:] + m.After
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestShorter(t *testing.T) {
	for name, want := range map[string]string{
		"Black Friday 19:00": "19:00", "black friday at 7": "at 7", "Movie Night 7pm": "7pm", "Blitz Saturday Night 19:00": "19:00",
		"Super Saturday Jan 9 19:00": "Jan 9 19:00", "Open 2027 jan 8 19:00": "jan 8 19:00", "Gen Z 19:00": "19:00",
		"Stars of Tomorrow 19:00": "19:00", "High Noon tomorrow": "tomorrow", "Černý pátek 19:00": "19:00",
		"Чёрная пятница в 19:00": "в 19:00",

		"Cup tomorrow 19:00": "", "Cup fri 19:00": "", "Cup on Friday 19:00": "", "Cup Jan 8 19:00": "", "Кубок пт 19:00": "",
		"Pohár v pátek 19:00": "", "대회 금요일 19시": "",
	} {
		m, found := when.Find(name)
		if shorter, _ := m.Shorter(); !found || shorter.Time != want {
			t.Errorf("%q has %q, and the shorter %q; want %q", name, m.Time, shorter.Time, want)
		}
	}
}
