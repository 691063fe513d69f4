package record

import (
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"xobot/game"
	"xobot/game/record/internal/fault"
)

// notA is the error for something that stands where the next move should.
func (r *Record) notA(kind fault.Kind, written string) error {
	return kind.In(written).AtMove(len(r.Plays) + 1)
}

var sizePattern = regexp.MustCompile(`^(\d{1,4})(?:\s*[:xX×]\s*(\d{1,4}))?$`)

// checkSize accepts "15", "15x15" and "15:15".
func checkSize(size string) error {
	match := sizePattern.FindStringSubmatch(strings.TrimSpace(size))
	if match == nil {
		return fault.NotASize.In(size)
	}
	if match[2] == "" {
		match[2] = match[1]
	}
	if number(match[1]) != game.Size || number(match[2]) != game.Size {
		return fault.WrongSize.Of(match[1] + "x" + match[2])
	}
	return nil
}

// number reads what is known to be digits. Too many give a number that is too large for any use.
func number(digits string) int {
	n, _ := strconv.ParseInt(digits, 10, 16)
	return int(n)
}

// rulesNamed reads free text or a Gomocup rule number. The opening is one of renju's four, or none.
func rulesNamed(name string) (game.Rule, game.Opening) {
	name = strings.ToLower(strings.TrimSpace(name))
	has := func(word string) bool { return strings.Contains(name, word) }
	switch {
	case name == "0", has("free") && has("style"), has("fastgame"):
		return game.Freestyle, game.NoOpening
	case has("soos"):
		return game.Renju, game.Soosyrv8
	case has("yamaguchi"):
		return game.Renju, game.Yamaguchi
	case has("taraguchi"):
		return game.Renju, game.Taraguchi10
	case strings.HasPrefix(name, "rif"), has(" rif"):
		return game.Renju, game.RIF
	case name == "2", name == "4", has("renju"), has("tarannikov"), has("sakata"):
		return game.Renju, game.NoOpening
	case name == "1", has("standard"), has("classic"), has("gomoku"):
		return game.Classic, game.NoOpening
	default:
		return "", game.NoOpening
	}
}

var otherRulePattern = regexp.MustCompile(`(?i)(?:^|\PL)(?:caro|pente|connect ?6)(?:$|\PL)`)

// checkRule refuses a game that is written down as gomoku is, but is won in another way.
func checkRule(name string) error {
	if otherRulePattern.MatchString(name) {
		return fault.OtherRule.In(name)
	}
	return nil
}

// ruleNames is what Gomocup calls each win rule. Records are written with these, so rulesNamed must read them.
var ruleNames = map[game.Rule]string{game.Classic: "Standard", game.Freestyle: "Freestyle", game.Renju: "Renju"}

var datePattern = regexp.MustCompile(`^\s*(\d{4})\D{1,2}(\d{1,2})\D{1,2}(\d{1,2})`)

// dateOf reads a date that begins with the year. Any other is unknown.
func dateOf(text string) time.Time {
	match := datePattern.FindStringSubmatch(text)
	if match == nil {
		return time.Time{}
	}
	date, _ := time.Parse("2006 1 2", strings.Join(match[1:], " "))
	return date
}

// oneLine makes a name or a title of any text.
func oneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text))
}
