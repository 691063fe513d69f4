package tournament

import (
	"cmp"
	"slices"

	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

// A tournament with the option "boards" is one of team matches: its teams are paired, and each board is an ordinary match of two
// players. Any other may have teams as well, which are then ranked by their best players' points. Either way a team's results
// are worked out from its players' whenever they are read, so whatever changes those needs to know nothing of teams.

const (
	// mostTeams is as many as one message has buttons for, and one caption has lines.
	mostTeams      = 16
	mostBoards     = 32
	teamNameLength = 24
	// mostInTeamMatches is half the usual field, since a reserve has a row of their own in each round.
	mostInTeamMatches = mostPlayers / 2
)

type teamID int64

type team struct {
	id   teamID
	name string
	// seed is by strength once team matches have begun, and otherwise in the order of the teams' making.
	seed pairing.Seed
}

func (m team) arg() text.Arg { return text.Name("team", m.name) }

func boardsParam() command.Param {
	return command.Param{Name: "boards", Read: countFrom(1, mostBoards), Unnamed: command.Never, Spaced: true,
		Spellings: map[string]string{"off": "0", "0": "0"}}
}

// boards is 0 unless the tournament is one of team matches.
func (o options) boards() int { return o.count("boards", 0) }

// isOneMatch reports whether there are just two teams, who then meet in one round whatever number was set.
func (t *tournament) isOneMatch() bool { return t.options.boards() > 0 && len(t.teams()) == 2 }

// bestOfTeam is how many players' points count for a team that plays no matches.
func (o options) bestOfTeam() int { return o.count("best", 3) }

// teamTieBreaks is the order after board points. Teams have no ratings, and so no performance.
func (o options) teamTieBreaks() []pairing.TieBreak {
	if o.boards() == 0 || o.chosenFormat().IsKnockout() {
		return nil
	}
	if named := list.Filter(o.namedTieBreaks(), func(t pairing.TieBreak) bool { return t != pairing.Performance }); len(named) > 0 {
		return named
	}
	return pairing.DefaultTeamTieBreaks()
}

// teams gives the teams in the order of their seeds, without any that team matches have begun without.
func (t *tournament) teams() []team {
	teams := store.All(t.Tx, func(row store.Row, m *team) { row.Scan(&m.id, &m.name, &m.seed) },
		`SELECT id, name, seed FROM teams WHERE tournament_id = ? ORDER BY seed, id`, t.id)
	if seeded := list.Filter(teams, func(m team) bool { return m.seed != 0 }); len(seeded) > 0 {
		return seeded
	}
	for i := range teams {
		teams[i].seed = pairing.Seed(i + 1)
	}
	return teams
}

// teamOf gives an entrant's team, or the zero team.
func (t *tournament) teamOf(n *entrant) team {
	id := store.Value[teamID](t.Tx, `SELECT coalesce(team_id, 0) FROM entrants WHERE id = ?`, n.id)
	if id == 0 {
		return team{}
	}
	return list.Find(t.teams(), func(m team) bool { return m.id == id })
}

// teamsByPlayer gives the seed of each player's team by their own, once the tournament has begun.
func (t *tournament) teamsByPlayer(teams []team) map[pairing.Seed]pairing.Seed {
	byPlayer := map[pairing.Seed]pairing.Seed{}
	for _, m := range teams {
		for _, seed := range store.Column[pairing.Seed](t.Tx, `SELECT seed FROM entrants WHERE team_id = ?`, m.id) {
			byPlayer[seed] = m.seed
		}
	}
	return byPlayer
}

// boardOrder has first those whom a moderator has placed, and then the others by rating, with late entrants last.
const boardOrder = ` ORDER BY team_place = 0, team_place, seed, elo DESC, id`

// roster gives all who have entered for a team, in board order.
func (t *tournament) roster(m team) []*entrant {
	return t.entrantsWhere(`team_id = ?`+boardOrder, m.id)
}

// lineUp gives the first of a team's players who are there to be paired.
func (t *tournament) lineUp(m team, most int) []*entrant {
	return t.entrantsWhere(`team_id = ? AND presence = 'present'`+boardOrder+` LIMIT ?`, m.id, most)
}

// teamless gives those who are there and have no team.
func (t *tournament) teamless() []*entrant {
	return t.entrantsWhere(`team_id ISNULL AND presence = 'present' ORDER BY id`)
}

func (t *tournament) addTeam(name string) {
	t.revision++
	t.Tx.Exec(`INSERT INTO teams (tournament_id, name) VALUES (?, ?)`, t.id, name)
}

// copyTeams gives a weekly tournament's next edition the same teams. Their players enter anew, as everyone does.
func (t *tournament) copyTeams(from *tournament) {
	t.Tx.Exec(`INSERT INTO teams (tournament_id, name) SELECT ?, name FROM teams WHERE tournament_id = ? ORDER BY id`, t.id, from.id)
}

func (t *tournament) putInTeam(n *entrant, m team) {
	t.revision += t.Tx.Exec(`UPDATE entrants SET team_id = ?1, team_place = 0 WHERE id = ?2 AND team_id IS NOT ?1`, m.id, n.id)
}

// putOnBoard moves a player within their team, or to its end if it has fewer players, and gives their place. The others keep
// the order that they had.
func (t *tournament) putOnBoard(n *entrant, m team, board int) int {
	order := slices.DeleteFunc(list.Map(t.roster(m), func(other *entrant) int64 { return other.id }),
		func(id int64) bool { return id == n.id })
	board = min(board, len(order)+1)
	order = slices.Insert(order, board-1, n.id)
	t.revision += t.Tx.Exec(`UPDATE entrants SET team_place = key + 1 FROM json_each(?) WHERE entrants.id = value`,
		store.List(order))
	return board
}

// mannedTeams gives the teams that have a player to be paired.
func (t *tournament) mannedTeams() []team {
	return list.Filter(t.teams(), func(m team) bool {
		return store.Value[bool](t.Tx, `SELECT 1 FROM entrants WHERE team_id = ? AND presence = 'present' LIMIT 1`, m.id)
	})
}

// lacksTeams reports whether the tournament is one of team matches, and has not the two teams that a match takes.
func (t *tournament) lacksTeams() bool { return t.options.boards() > 0 && len(t.mannedTeams()) < 2 }

// beginTeamMatches seeds the teams by the sum of the ratings on their boards, and calls those who would get no game.
func (t *tournament) beginTeamMatches() {
	teams, strength := t.mannedTeams(), map[teamID]int{}
	for _, m := range teams {
		for _, n := range t.lineUp(m, t.options.boards()) {
			strength[m.id] += n.elo
		}
	}
	slices.SortStableFunc(teams, func(a, b team) int { return cmp.Compare(strength[b.id], strength[a.id]) })
	t.Tx.Exec(`UPDATE teams SET seed = key + 1 FROM json_each(?) WHERE teams.id = value`,
		store.List(list.Map(teams, func(m team) teamID { return m.id })))
	t.call(t.teamless(), (*tournament).askForTeam)
}
