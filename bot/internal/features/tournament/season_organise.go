package tournament

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/job"
	"xobot/bot/internal/list"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/ruling"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

const (
	mostOpenSeasons = 8
	// mostSeasons is how many a room can have, ended ones included.
	mostSeasons = 200
	// mostSeasonEvents is how many events a season can be given. A weekly one's later editions come in regardless.
	mostSeasonEvents = 200
	mostNamedAtOnce  = 20
)

func createSeason(c *command.Call) error {
	s := &season{Scope: c.Scope, room: c.Room}
	s.scale, _ = parseScale(defaultScale)
	switch err := cmp.Or(s.configure(c), s.checkRoomForOpen()); {
	case err != nil:
		return err
	case s.name == "":
		return c.Refuse("name_the_season")
	case store.Value[int](c.Tx, `SELECT count(*) FROM seasons WHERE room_id = ?`, c.Room) >= mostSeasons:
		return c.Refuse("season_history_full", text.Count(mostSeasons))
	}
	s.save()
	return s.publish(c, "season_create", s.ruleOptions(), func(s *season) chat.Text {
		return text.Lines(s.describeRules(), s.Text("season.how_to_add", text.Word("number", s.number())))
	})
}

func (s *season) checkRoomForOpen() error {
	if store.Value[int](s.Tx, `SELECT count(*) FROM seasons WHERE room_id = ? AND NOT ended`, s.room) >= mostOpenSeasons {
		return s.Refuse("too_many_seasons", text.Count(mostOpenSeasons))
	}
	return nil
}

func setSeason(c *command.Call, s *season) error {
	if c.Arg("name")+c.Arg("points")+c.Arg("best") == "" {
		return c.Answer(command.Private, text.Paragraphs(text.Lines(s.summary(), s.describeRules()), c.Command.Usage(c.Printer)))
	}
	if err := s.configure(c); err != nil {
		return err
	}
	s.save()
	refreshCards(s.eventsUnderWay())
	return s.publish(c, "season_set", s.ruleOptions(), (*season).describeRules)
}

func (s *season) configure(c *command.Call) error {
	s.name = cmp.Or(text.Tidy(c.Arg("name"), nameLength), s.name)
	if c.Arg("best") != "" {
		s.best = command.NumberArg[int](c, "best")
	}
	if typed := c.Arg("points"); typed != "" {
		var ok bool
		if s.scale, ok = parseScale(typed); !ok {
			return c.Refuse("invalid_scale", text.Name("points", typed), text.Int("places", mostScoredPlaces),
				text.Int("most", mostForAPlace))
		}
	}
	return nil
}

// ruleOptions gives the season's rules as they could be typed.
func (s *season) ruleOptions() string {
	best := "all"
	if s.best > 0 {
		best = strconv.Itoa(s.best)
	}
	return "best=" + best + " points=" + strings.ReplaceAll(s.scale.String(), " ", "")
}

// publish logs a moderator's change to the season, and tells the room of it and of what has come of it.
func (s *season) publish(c *command.Call, deed, detail string, outcome func(*season) chat.Text) error {
	modlog.Entry{Kind: deed, Amount: s.number(), Detail: s.name + " " + detail}.Write(c)
	ruling.Publish(c, func(readers command.Scope) chat.Text {
		told := *s
		told.Scope = readers
		return text.Lines(told.summary(), outcome(&told))
	}, ruling.RoomChats(c))
	return nil
}

// refreshCards passes over the events that are over, whose cards are far up the chat.
func refreshCards(events []*tournament) {
	for _, t := range events {
		if t.isUnderWay() {
			t.showCard(false)
		}
	}
}

// addToSeason brings in, with a weekly event, those of its later editions that are in no season.
func addToSeason(c *command.Call, s *season) error {
	events, err := s.eventsMeant(c, list.Filter(append(underWay(c.Scope, c.Room), recent(c)...),
		func(t *tournament) bool { return t.season() == nil }))
	if err != nil {
		return err
	}
	var added []ID
	for _, t := range events {
		switch other := t.season(); {
		case t.state == cancelled:
			return c.Refuse("season_event_cancelled", t.nameArg(), t.numberArg())
		case other == nil:
			added = append(added, store.Column[ID](c.Tx, `UPDATE tournaments SET season_id = ?1 WHERE room_id = ?2
				AND season_id ISNULL AND state != 'cancelled' AND (id = ?3 OR id > ?3 AND series = ?4) RETURNING id`,
				s.id, s.room, t.id, t.seriesID())...)
		case other.id != s.id:
			return c.Refuse("in_other_season", t.nameArg(), other.titleArg(), text.Word("example", other.number()+" "+t.number()))
		}
	}
	if _, all := s.countEvents(); len(added) == 0 {
		return c.Refuse("already_in_season", s.titleArg())
	} else if all > mostSeasonEvents {
		return c.Refuse("season_full", text.Count(mostSeasonEvents))
	}
	refreshCards(list.Filter(s.eventsUnderWay(), func(t *tournament) bool { return slices.Contains(added, t.id) }))
	return s.publishEvents(c, "season_add", "season.added", added)
}

func removeFromSeason(c *command.Call, s *season) error {
	events, err := s.eventsMeant(c, loadAll(c.Scope, `SELECT id FROM tournaments WHERE season_id = ? AND state != 'cancelled'
		ORDER BY id DESC LIMIT ?`, s.id, mostNamedAtOnce))
	if err != nil {
		return err
	}
	for _, t := range events {
		if c.Tx.Exec(`UPDATE tournaments SET season_id = NULL WHERE id = ? AND season_id = ?`, t.id, s.id) == 0 {
			return c.Refuse("not_in_season", t.nameArg(), s.titleArg())
		}
	}
	refreshCards(events)
	return s.publishEvents(c, "season_remove", "season.removed", list.Map(events, func(t *tournament) ID { return t.id }))
}

func (s *season) publishEvents(c *command.Call, deed string, heading text.ID, ids []ID) error {
	const mostListed = 12
	slices.Sort(ids)
	numbers := list.Map(ids, func(id ID) string { return (&tournament{id: id}).number() })
	return s.publish(c, deed, strings.Join(numbers, " "), func(s *season) chat.Text {
		lines := []chat.Text{s.Text(heading)}
		for _, id := range list.UpTo(ids, mostListed) {
			t := load(s.Scope, id)
			line := t.Text("event.heading", t.nameArg(), t.numberArg())
			if t.options.boards() > 0 && t.season() != nil {
				line = t.Text("season.by_player", text.Part("event", line))
			}
			lines = append(lines, line)
		}
		if len(ids) > mostListed {
			lines = append(lines, text.Plain("… "+numbers[len(ids)-1]))
		}
		return text.Lines(lines...)
	})
}

// endSeason announces the podium. The events that have not begun leave the season, and one without a finished event is deleted.
func endSeason(c *command.Call, s *season) error {
	coming := s.eventsUnderWay()
	if t := list.Find(coming, func(t *tournament) bool { return t.state == running }); t != nil {
		return c.Refuse("season_event_running", t.nameArg(), text.Word("example", s.number()+" "+t.number()))
	}
	reading := c.Scope
	var rows []seasonRow
	var basis string
	return job.Go(c, job.Spec{Reads: true, Cost: s.cost()}, func(_ context.Context, w job.Worker) {
		reading.Tx, reading.Listeners = w.Snapshot, nil
		if read := loadSeason(reading, s.id); read != nil {
			rows, basis = read.table(), read.version()
		}
	}, func(c *command.Call) error {
		now := loadSeason(c.Scope, s.id)
		if now == nil || now.ended || now.version() != basis ||
			slices.ContainsFunc(now.eventsUnderWay(), func(t *tournament) bool { return t.state == running }) {
			return c.Command.Run(c)
		}
		return now.end(c, rows)
	})
}

// version changes with anything that the table rests on.
func (s *season) version() string {
	return s.ruleOptions() + store.Value[string](s.Tx, `SELECT coalesce(group_concat(format(' %d:%d:%d', id, revision, corrected)
		ORDER BY id), '') FROM tournaments WHERE season_id = ? AND state = 'finished'`, s.id)
}

func (s *season) end(c *command.Call, rows []seasonRow) error {
	left := s.eventsUnderWay()
	s.Tx.Exec(`UPDATE tournaments SET season_id = NULL WHERE season_id = ? AND state != 'finished'`, s.id)
	refreshCards(left)
	s.ended = true
	if over, _ := s.countEvents(); over == 0 {
		s.Tx.Exec(`DELETE FROM seasons WHERE id = ?`, s.id)
		return s.publish(c, "season_delete", "", func(s *season) chat.Text { return s.Text("season.deleted") })
	}
	s.save()
	err := s.publish(c, "season_end", "", func(s *season) chat.Text {
		if len(left) == 0 {
			return s.podium(rows)
		}
		return text.Paragraphs(s.podium(rows),
			s.Text("season.left_out", text.Part("events", s.ListWords(list.Map(left, (*tournament).number)...))))
	})
	s.Scope = c.In(c.Chat.ID)
	c.Reply.Buttons = [][]chat.Button{{s.button("button.standings", "standings")}}
	return err
}

func reopenSeason(c *command.Call, s *season) error {
	if err := s.checkRoomForOpen(); err != nil {
		return err
	}
	s.ended = false
	s.save()
	return s.publish(c, "season_reopen", "", func(s *season) chat.Text {
		return text.Lines(s.Text("season.reopened"), s.Text("season.how_to_add", text.Word("number", s.number())))
	})
}
