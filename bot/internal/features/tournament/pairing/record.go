package pairing

// absent is the Kind of an outing in a round where the player had no Match.
const absent Kind = ""

// outing is one round as one player saw it.
type outing struct {
	round         int // from 1
	kind          Kind
	opponent      Seed
	own, conceded Halves
	// score is what the round adds to the table: nothing until it is done, and in an arena not own.
	score                      Halves
	started, done, short, long bool
}

func (o outing) won() bool { return o.done && o.own > o.conceded }

// missed reports whether the player chose not to play.
func (o outing) missed() bool {
	return o.kind == absent || o.kind == HalfBye || o.kind == Forfeited && o.own == 0
}

// void reports whether a finished pairing was struck out, so that neither player scored.
func (o outing) void() bool { return o.kind == Played && o.done && o.own+o.conceded == 0 }

// record is a player's outings in order. Only a Swiss lists the rounds that they were absent from.
type record []outing

// records gives every player's record, indexed by Seed.
func (e Event) records() []record {
	records := make([]record, len(e.Ratings)+1)
	for r, round := range e.Rounds {
		for _, m := range round {
			for side, s := range [2]Seed{m.First, m.Second} {
				if s != 0 {
					records[s] = append(records[s], m.outing(r+1, side))
				}
			}
		}
		if e.Format != Swiss {
			continue
		}
		for s := 1; s < len(records); s++ {
			if len(records[s]) == r {
				records[s] = append(records[s], outing{round: r + 1, kind: absent, done: true})
			}
		}
	}
	if e.Format == Arena {
		for _, r := range records {
			r.scoreAsArena()
		}
	}
	return records
}

// outing is the match as First (side 0) or Second (side 1) saw it.
func (m Match) outing(round, side int) outing {
	o := outing{
		round: round, kind: m.Kind, opponent: [2]Seed{m.Second, m.First}[side],
		own: m.Points[side], conceded: m.Points[1-side],
		started: side == 0, done: m.Done, short: m.Short, long: m.Long,
	}
	if m.Done {
		o.score = o.own
	}
	return o
}

func (r record) points() Halves {
	var sum Halves
	for _, o := range r {
		sum += o.score
	}
	return sum
}

// last is the latest outing, or the zero outing if there is none.
func (r record) last() outing {
	if len(r) == 0 {
		return outing{}
	}
	return r[len(r)-1]
}
