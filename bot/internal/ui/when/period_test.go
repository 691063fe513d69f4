package when

import (
	"strings"
	"testing"
	"time"
)

func TestCutPeriod(t *testing.T) {
	now := time.Date(2027, 3, 10, 12, 0, 0, 0, time.UTC)
	const february = "2027-02-01 to 2027-02-28"
	for typed, want := range map[string]string{
		"in February": february, "February": february, "last month": february, "v únoru": february, "в феврале": february,
		"2月": february, "2027년 2월": february, "2027-02": february,
		"in February used an engine":     february + " used an engine",
		"February: 3 reports":            february + " 3 reports",
		"in December":                    "2026-12-01 to 2026-12-31",
		"in Feb 2024":                    "2024-02-01 to 2024-02-29",
		"this month":                     "2027-03-01 to 2027-03-31",
		"last week engine":               "2027-03-01 to 2027-03-07 engine",
		"last 2 months":                  "2027-01-10 to",
		"in the last 10 days":            "2027-02-28 to",
		"the past week":                  "2027-03-03 to",
		"since January":                  "2027-01-01 to",
		"since jan 8, engine":            "2027-01-08 to engine",
		"с января":                       "2027-01-01 to",
		"until February":                 "to 2027-02-28",
		"up to 8.1.":                     "to 2027-01-08",
		"from December to February":      "2026-12-01 to 2027-02-28",
		"from jan 8 to feb 2 engine use": "2027-01-08 to 2027-02-02 engine use",
		"od ledna do února":              "2027-01-01 to 2027-02-28",
		"1月から2月まで":                       "2027-01-01 to 2027-02-28",
		"may have used an engine":        "", "Jan says so": "", "from jan 5 to 10": "", "in January and February": "",
		"since 1/2/2027": "", "in 2 games": "", "13月": "", "5": "", "": "",
	} {
		var got string
		if period, rest, found := CutPeriod(typed, now); found {
			got = period.First.Format(time.DateOnly) + " to " + period.Last.Format(time.DateOnly) + " " + rest
		}
		if got = strings.Join(strings.Fields(strings.ReplaceAll(got, "0001-01-01", "")), " "); got != want {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
}

func TestMentionsTime(t *testing.T) {
	for want, texts := range map[bool]string{
		true: "engine in May.|last two months|on 8.1.|since Christmas|2027-01-08|poslední 2 měsíce|podvod v únoru|" +
			"за последние две недели|читер с января|지난달 부정행위|2월에|先月の不正|最近两个月|最近30天",
		false: "|used an engine|may have used an engine|won 10-0 at 1650 Elo|použil motor|играл с движком|엔진 사용|エンジン使用|使用引擎",
	} {
		for typed := range strings.SplitSeq(texts, "|") {
			if MentionsTime(typed) != want {
				t.Errorf("%q: want %v", typed, want)
			}
		}
	}
}
