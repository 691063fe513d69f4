package ranking

import (
	"testing"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/text"
	"xobot/ratings"
)

func TestMonthsAsPeopleTypeThem(t *testing.T) {
	running := ratings.MonthAt(time.Date(2027, time.March, 10, 0, 0, 0, 0, time.UTC))
	for word, want := range map[string]string{
		"2027-01": "2027-01", "2026/9": "2026-09", "1.2027": "2027-01", "12/2026": "2026-12",
		"01-2027": "2027-01", "10.2026": "2026-10",
		"jan": "2027-01", "march": "2027-03", "april": "2026-04", "sept": "2026-09", "january2028": "2028-01", "2025dec": "2025-12",
		"last": "2027-02", "lastmonth": "2027-02", "thismonth": "2027-03",
		"last month": "2027-02", "leden": "2027-01", "Únor": "2027-02", "rijen 2025": "2025-10", "červen": "2026-06",
		"červenec": "2026-07", "minulý měsíc": "2027-02", "январь": "2027-01", "мая 2025 года": "2025-05", "май 2025 г": "2025-05",
		"прошлый месяц": "2027-02", "1月": "2027-01", "01月": "2027-01", "2026年1月": "2026-01", "２０２６年１１月": "2026-11",
		"十二月": "2026-12", "3月份": "2027-03", "先月": "2027-02", "上个月": "2027-02", "本月": "2027-03", "1월": "2027-01",
		"2025년 10월": "2025-10", "지난 달": "2027-02", "jan-2026": "2026-01",
		"13月": "", "月": "", "2026年": "", "2026 last": "", "202611": "", "červ": "",
		"": "", "ju": "", "3": "", "2027": "", "2027-13": "", "0.2027": "", "0000-01": "", "janus": "", "month": "", "2027-01-08": "",
	} {
		got := ""
		if typed, ok := parseMonth(word); ok {
			got = isoMonth(typed.from(running))
		}
		if got != want {
			t.Errorf("%q is read as %q, want %q", word, got, want)
		}
	}
}

func TestAMonthCanBeTypedAsAnyLanguageShowsIt(t *testing.T) {
	running := ratings.MonthAt(time.Date(2027, time.March, 10, 0, 0, 0, 0, time.UTC))
	for _, language := range text.Languages() {
		for month := running - 24; month <= running; month++ {
			shown := monthName(command.Scope{Printer: text.In(language)}, month)
			if typed, ok := parseMonth(shown); !ok || typed.from(running) != month {
				t.Errorf("%s: %q is read as %+v", language, shown, typed)
			}
		}
	}
}
