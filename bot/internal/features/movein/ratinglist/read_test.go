package ratinglist

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"xobot/bot/internal/csvfile"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/list"
)

const clean = "name,rating\nAnn Nováková,1480\nBob,975\n"

func inUTF16(order unicode.Endianness, content string) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(content)
	return encoded
}

// likeClean are other ways to save the clean list.
var likeClean = map[string]string{
	"semicolons":       "name;rating\nAnn Nováková;1480\nBob;975\n",
	"tabs":             "name\trating\nAnn Nováková\t1480\nBob\t975",
	"a BOM and CRLF":   "\ufeff\"name\",rating\r\nAnn Nováková,1480\r\nBob,975\r\n",
	"CR":               strings.ReplaceAll(clean, "\n", "\r"),
	"Unicode text":     inUTF16(unicode.LittleEndian, "name\trating\r\nAnn Nováková\t1480\r\nBob\t975\r\n"),
	"big-endian":       inUTF16(unicode.BigEndian, clean),
	"a sep line":       "\ufeffsep=|\r\nname|rating\nAnn Nováková|1480\nBob|975\n",
	"titles":           "Club rating list;;\nas of 1 January, 2027\n;;\nname;rating;\nAnn Nováková;1480;\nBob;975;\n",
	"a title like one": "Players, rating\nname;rating\nAnn Nováková;1480\nBob;975\n",
	"two such":         "Players,Elo\n" + clean,
	"empty rows":       "\n\n,,,\n,name,,rating\n\n,Ann Nováková,,1480\n, ,,\n,Bob,,975\n,,,\n",
	"the header again": "name,rating\nAnn Nováková,1480\nname,rating\nBob,975\n",
	"further columns": "#;Rating change;ELO 2027;Club;Player;Note\n" +
		"1;+5;1480;A;Ann Nováková;\"two\nlines\"\n2;0;975;B;Bob;6\" tall\n",
	"a remark like one":  "name;elo;note\nAnn Nováková;1480;coach, player, rating checked\nBob;975;\n",
	"spaces":             " Name , Rating \n Ann  Nováková , \"1 480\"\nBob, 975\n",
	"other spaces":       "name;elo\nAnn\u00a0Nováková;1\u202f480\nBob;\u00a0975\n",
	"decimals":           "name;elo\nAnn Nováková;1480.0\nBob;974,5\n",
	"thousands":          "name;elo\nAnn Nováková;1.480\nBob;975.000\n",
	"exponents":          "name;elo\nAnn Nováková;1.480E+03\nBob;9,745e2\n",
	"both":               "name,elo\nAnn Nováková,\"1,480.49\"\nBob,９７５\n",
	"decomposed":         "name,elo\nAnn Nova\u0301kova\u0301,1480\nBob,975\n",
	"first and last":     "Last name,First_Name,Elo\nNováková,Ann,1480\n,Bob,975\n",
	"Czech":              "JMÉNO;Příjmení;Hodnocení\nAnn;Nováková;1480\nBob;;975\n",
	"Russian":            "Игрок;РЕЙТИНГ\nAnn Nováková;1480\nBob;975\n",
	"Korean":             "이름,레이팅\nAnn Nováková,1480\nBob,975\n",
	"Japanese":           "氏名,レーティング\nAnn Nováková,1480\nBob,975\n",
	"Chinese":            "姓名,积分,等级分\nAnn Nováková,3,1480\nBob,2,975\n",
	"a form's answers":   "Timestamp,Your Discord username,Your Elo\n1/2/2027,Ann Nováková,1480\n1/3/2027,Bob,975\n",
	"another form's":     "Your name,Rating\nAnn Nováková,1480\nBob,975\n",
	"a nick, and a note": "Nick (Discord),Rating (Elo)\nAnn Nováková,1480\nBob,975\n",
}

func summary(rows []Row) []string {
	return list.Map(rows, func(r Row) string { return fmt.Sprint(list.UpTo(r.Names, 1), r.Elo) })
}

func TestEveryWayToSaveAListGivesTheCleanOnesRows(t *testing.T) {
	for name, file := range likeClean {
		rows, fault := Read([]byte(file))
		if diff := cmp.Diff([]string{"[Ann Nováková] 1480", "[Bob] 975"}, summary(rows)); fault != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, fault, diff)
		}
	}
}

func TestARowKeepsItsLineIDAndNames(t *testing.T) {
	rows, _ := Read([]byte("sep=;\nTitle\n\nid;姓;名;nick;elo\n7;山田;太郎;'=taro;1500\n\nCZ-8;;;;-\n"))
	want := []Row{{Line: 5, ID: "7", Names: []string{"山田 太郎", "太郎 山田", "=taro"}, Elo: 1500}, {Line: 7, ID: "CZ-8"}}
	if diff := cmp.Diff(want, rows); diff != "" {
		t.Error(diff)
	}
}

func TestASumBelowTheListIsNoPlayer(t *testing.T) {
	for below, want := range map[string]string{
		";Total;24550":                    "[[Total] 0]",
		";Average rating:;1227,5":         "[[Average rating:] 0]",
		"Celkem;;24550\nPrůměr;2;1227":    "[[] 0 [2] 0]",
		";Средний рейтинг;1227\n;合計;2455": "[[Средний рейтинг] 0 [合計] 0]",
		";;24550":                 "[[] 0]",
		";Sum;1227\n;Cat;1300":    "[[Sum] 1227 [Cat] 1300]",
		";Total;24550\n;Cat;1300": "[[Total] 0 [Cat] 1300]",
		"3;Sum;1227":              "[[Sum] 1227]",
	} {
		rows, fault := Read([]byte("#;name;elo\n1;Ann;1480\n2;Bob;975\n" + below))
		if got := fmt.Sprint(summary(rows[min(2, len(rows)):])); got != want {
			t.Errorf("%q: got %s and %v, want %s", below, got, fault, want)
		}
	}
}

var faulty = map[string]Fault{
	"":                               {Cause: NoRows},
	"name,elo\n,\n":                  {Cause: NoRows},
	"name,elo\nNov\xe1k,1480\n":      {Cause: NotText},
	"\ufeffname,elo\nNov\xe1k,1\n":   {Cause: NotText},
	"PK\x03\x04\x14\x00\x06\x00":     {Cause: NotText},
	"\nAnn,1480\nBob,975\n":          {Cause: NoHeader, Line: 2, Value: "Ann,1480"},
	"name,points\nAnn,1480\n":        {Cause: NoHeader, Line: 1, Value: "name,points"},
	"T\nname;Elo;New rating\nA;1;2":  {Cause: TwoColumns, Line: 2, Value: "Elo", Other: "New rating"},
	"name,elo\nAnn,1,480\n":          {Cause: TooManyCells, Line: 2, Value: "Ann,1,480"},
	"name,elo,x\nA,999,\"a\nB,998,b": {Cause: OpenQuote, Line: 2, Value: "A,999,\"a\nB,998,b"},
	"name;elo\nA;999\nB;1,48\n":      {Cause: NotARating, Line: 3, Value: "1,48"},
	"name;elo\nA;14800\n":            {Cause: NotARating, Line: 2, Value: "14800"},
	"name;elo\nA;9.999\n":            {Cause: NotARating, Line: 2, Value: "9.999"},
	"name;elo\nA;-1480\n":            {Cause: NotARating, Line: 2, Value: "-1480"},
	"name;elo\nA;1.48E+03\n":         {Cause: NotARating, Line: 2, Value: "1.48E+03"},
	"name;elo\nA;NaN\n":              {Cause: NotARating, Line: 2, Value: "NaN"},
}

func TestAFaultNamesItsLineAndValue(t *testing.T) {
	for file, want := range faulty {
		if _, fault := Read([]byte(file)); fault == nil || *fault != want {
			t.Errorf("%q: got %#v, want %#v", file, fault, want)
		}
	}
}

func TestTheLimits(t *testing.T) {
	full := "name,elo\n" + strings.Repeat("Ann,1480\n", MostRows)
	if rows, fault := Read([]byte(full)); len(rows) != MostRows {
		t.Errorf("%d rows: %v", len(rows), fault)
	}
	for file, want := range map[string]Cause{full + "Bob,975": TooManyRows, clean + strings.Repeat(" ", MostBytes): TooLarge} {
		if _, fault := Read([]byte(file)); fault == nil || fault.Cause != want {
			t.Errorf("got %v, want %s", fault, want)
		}
	}
}

func TestKeysOfNames(t *testing.T) {
	for _, same := range [][2]string{
		{"ŠÁRKA", "s\u030ca\u0301rka"}, {"Straße", "STRASSE"}, {"ΟΔΥΣΣΕΥΣ", "οδυσσευς"}, {"ЁЖ", "ёж"}, {"Ａｎｎ", "ann\u200b"},
		{"山田\u3000太郎", "山田太郎"}, {"=1;+2", csvfile.Text("=1;+2")},
	} {
		if Key(same[0]) != Key(same[1]) {
			t.Errorf("%q differ", same)
		}
	}
	for _, different := range [][2]string{{"Ann A", "Anna"}, {"Šárka", "Sarka"}, {"'Ann", "Ann"}} {
		if Key(different[0]) == Key(different[1]) {
			t.Errorf("%q are the same", different)
		}
	}
}

// FuzzRead checks that a file gives either a fault or rows that can be stored, and that those survive being saved again.
func FuzzRead(f *testing.F) {
	for _, file := range likeClean {
		f.Add([]byte(file))
	}
	for file := range faulty {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		rows, fault := Read(file)
		if (fault == nil) == (len(rows) == 0) {
			t.Fatalf("%d rows, and %v", len(rows), fault)
		}
		cells, line := [][]string{{"line", "elo", "name"}}, 0
		for _, r := range rows {
			name := append(r.Names, "")[0]
			if r.Line <= line || r.Elo != 0 && (r.Elo < ladder.LowestElo || r.Elo > ladder.HighestElo) ||
				strings.ContainsAny(name, "\t\n") {
				t.Fatalf("after line %d: %#v", line, r)
			}
			cells, line = append(cells, []string{fmt.Sprint(r.Line), fmt.Sprint(r.Elo), csvfile.Text(name)}), r.Line
		}
		saved, err := csvfile.Write(cells)
		again, _ := Read(saved)
		if err != nil || len(again) != len(rows) {
			t.Fatalf("%d rows came back as %d: %v", len(rows), len(again), err)
		}
		for i, r := range rows {
			if again[i].Elo != r.Elo || Key(append(again[i].Names, "")[0]) != Key(append(r.Names, "")[0]) {
				t.Fatalf("%#v came back as %#v", r, again[i])
			}
		}
	})
}
