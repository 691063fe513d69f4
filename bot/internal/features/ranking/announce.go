package ranking

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/badge"
	"xobot/ratings"
)

// announceBadges tells in one message of the badges that were stolen, or of those of an ended month that a
// correction has moved. A badge that was free is taken quietly.
func announceBadges(s command.Scope, changes []ladder.PodiumChange) {
	in := changes[0].Room
	s = s.InRoom(in)
	_, running := ladder.MonthSpan(s.Env, in)
	var news []chat.Text
	for _, p := range changes {
		if p.Month == running {
			news = append(news, takenBadges(s, p))
		} else {
			news = append(news, s.Text("badge.revised", monthArg(s, p.Month), text.Part("podium", describePodium(s, p.List, p.After))))
		}
	}
	if body := text.Lines(news...); len(body) > 0 {
		s.Announce(in, command.Message(body, aboutBadges(s)))
	}
}

// takenBadges names everyone who has a better badge for having passed a holder.
func takenBadges(s command.Scope, p ladder.PodiumChange) chat.Text {
	// place counts from 0, and is one past the last for someone who has none.
	place := func(podium []ladder.Entry, of ladder.Entry) int {
		if i := slices.IndexFunc(podium, func(e ladder.Entry) bool { return e.Person == of.Person }); i >= 0 {
			return i
		}
		return ladder.PodiumPlaces
	}
	var lines []chat.Text
	for i, thief := range p.After {
		was := place(p.Before, thief)
		ahead := p.Before[:min(was, len(p.Before))]
		if passed := slices.IndexFunc(ahead, func(e ladder.Entry) bool { return place(p.After, e) > i }); passed >= 0 && i < was {
			lines = append(lines, s.Text("badge.stolen", medalArg(s, i+1), rankingArg(s, p.Ranking), scoreArg(s, p.Ranking, thief.Score),
				s.NameArg("name", p.Room, thief.Person), s.NameArg("holder", p.Room, ahead[passed].Person)))
		}
	}
	return text.Lines(lines...)
}

func describePodium(s command.Scope, l ladder.List, podium []ladder.Entry) chat.Text {
	lines := []chat.Text{s.Text("badge.podium", rankingArg(s, l.Ranking))}
	for i, e := range podium {
		lines = append(lines,
			s.Text("badge.holder", medalArg(s, i+1), s.NameArg("name", l.Room, e.Person), scoreArg(s, l.Ranking, e.Score)))
	}
	if len(podium) == 0 {
		lines = append(lines, s.Text("badge.nobody"))
	}
	return text.Lines(lines...)
}

// announceMonth is silent about a month in which nobody won a badge or played Xobot.
func announceMonth(s command.Scope, m ladder.EndedMonth) {
	s = s.InRoom(m.Room)
	var parts []chat.Text
	for _, r := range ladder.MonthlyRankings() {
		l := ladder.List{Room: m.Room, Month: m.Month, Ranking: r}
		if podium := l.Podium(s.Tx); len(podium) > 0 {
			parts = append(parts, describePodium(s, l, podium))
		}
	}
	leaders := ladder.List{Room: m.Room, Month: m.Month, Ranking: ladder.ByXobot}.Leaders(s.Tx, 1)
	if m.XobotPlayed && len(leaders) > 0 {
		best := leaders[0]
		parts = append(parts, s.Text("turn.xobot", s.NameArg("name", m.Room, best.Person), scoreArg(s, ladder.ByXobot, best.Score)))
	}
	if len(parts) == 0 {
		return
	}
	closing := s.Text("turn.afresh")
	if m.Decayed > 0 {
		closing = text.Lines(s.Text("turn.decayed", text.Count(m.Decayed)), closing)
	}
	s.Announce(m.Room, command.Message(text.Paragraphs(s.Text("turn.over", monthArg(s, m.Month)), text.Paragraphs(parts...),
		closing),
		s.Button("button.final_standings", topLine(ladder.ByPoints, m.Month)), s.Button("button.open_table", "play")))
}

func rankingArg(s command.Scope, r ladder.Ranking) text.Arg {
	return text.Part("ranking", s.Text(text.ID("ranking."+r)))
}

// scoreArg writes a score in a ranking's unit.
func scoreArg(s command.Scope, r ladder.Ranking, score float64) text.Arg {
	return text.Part("score", scoreText(s, r, score))
}

func scoreText(s command.Scope, r ladder.Ranking, score float64) (written chat.Text) {
	n := int(score)
	switch r {
	case ladder.ByXobot:
		written = s.Power(ratings.Power(score))
	case ladder.ByElo:
		written = text.Plain(strconv.Itoa(n))
	case ladder.ByGain:
		written = text.Plain(map[int]string{-1: "−", 1: "+"}[cmp.Compare(n, 0)] + strconv.Itoa(max(n, -n)))
	case ladder.ByPoints, ladder.ByTournaments:
		written = text.Plain(text.Halves(n))
	}
	return written
}

func isoMonth(m ratings.Month) string {
	year, number := m.Date()
	return fmt.Sprintf("%04d-%02d", year, number)
}

func monthName(s command.Scope, m ratings.Month) string {
	year, number := m.Date()
	return s.Label(text.ID("ranking.month_"+strconv.Itoa(int(number))), text.Int("year", year))
}

func monthArg(s command.Scope, m ratings.Month) text.Arg { return text.Word("month", monthName(s, m)) }

func medalArg(s command.Scope, place int) text.Arg { return text.Part("medal", badge.Medal(s, place)) }
