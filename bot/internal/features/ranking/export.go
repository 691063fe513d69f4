package ranking

import (
	"slices"

	"xobot/bot/internal/command"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/ratings"
)

// Record is a line of "xobot export players". Programs rely on the field names.
type Record struct {
	Room       string        `json:"room"`
	RoomID     room.ID       `json:"room_id"`
	Name       string        `json:"name"`
	Elo        int           `json:"elo"`
	XobotPower ratings.Power `json:"xobot_power_ms"`
	XobotGames int           `json:"xobot_games"`
	Badges     []Badge       `json:"badges"`
}

// Badge is a place in a monthly ranking, held when the month ended.
type Badge struct {
	// Month is written as 2027-01.
	Month   string         `json:"month"`
	Ranking ladder.Ranking `json:"ranking"`
	Place   int            `json:"place"`
}

// Export passes emit everyone who has used the bot, once for each of their rooms.
func Export(s command.Scope, emit func(Record) error) error {
	for _, m := range slices.DeleteFunc(room.AllMembers(s.Tx), func(m room.Member) bool { return !m.Seen }) {
		badges := list.Map(ladder.FinalBadges(s.Tx, m.Room, m.Person), func(b ladder.Badge) Badge { return Badge{isoMonth(b.Month), b.Ranking, b.Place} })
		if err := emit(Record{room.LoadSettings(s.Tx, m.Room).Name, m.Room, m.Name, m.Elo, m.Power, m.XobotGames, badges}); err != nil {
			return err
		}
	}
	return nil
}
