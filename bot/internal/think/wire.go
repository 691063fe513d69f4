package think

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"xobot/bot/internal/list"
	"xobot/game"
	"xobot/game/engine"
)

// What the bot and its workers say to each other. docs/workers.md describes it.
const (
	// version changes when a worker of the last one would misread a job.
	version       = 1
	versionRemedy = "run one release of Xobot on both"

	// jobsSubject takes offers of jobs. A worker is in its queue group only while it has a free core.
	jobsSubject = "xobot.jobs"
	queueGroup  = "workers"
	// analysesSubject takes offers of analyses. A worker that knows none is not on it, and so is offered none.
	analysesSubject = "xobot.analyses"
	// freeSubject is where a worker says that it has joined the jobs' group, so that a waiting job need not poll.
	freeSubject = "xobot.free"
	// batchesSubject takes offers of self-play, and freeForBatchSubject is to it as freeSubject is to jobsSubject.
	batchesSubject      = "xobot.batches"
	freeForBatchSubject = "xobot.batches.free"
	// rollSubject is answered by every worker, busy or not.
	rollSubject = "xobot.roll"

	// heartbeatInterval is how often a worker says that it is still thinking, and hears that the job is still wanted.
	heartbeatInterval = 250 * time.Millisecond
	// silenceTimeout is how long either side waits for the other.
	silenceTimeout = 2 * time.Second

	maxPower = time.Minute
	// maxMessageBytes limits a message, and is several times what the longest game takes.
	maxMessageBytes = 16 << 10
)

// jobKind is what sets the offers of turns, analyses and batches apart.
type jobKind struct {
	// subject takes the offers. A worker announces on freeSubject, unless that is empty, when it has joined the subject's group.
	subject, freeSubject string
	maxReportBytes       int
	// needsIdleCore is for offers that are too large to be sent only to be handed back.
	needsIdleCore bool
}

var (
	turnJobs     = jobKind{subject: jobsSubject, freeSubject: freeSubject, maxReportBytes: maxMessageBytes}
	analysisJobs = jobKind{subject: analysesSubject, maxReportBytes: maxMessageBytes}
	batchJobs    = jobKind{
		subject: batchesSubject, freeSubject: freeForBatchSubject, maxReportBytes: maxBatchBytes, needsIdleCore: true,
	}
)

// jobTimeout is enough for an outside engine to start and hang, and for the built-in one to answer then.
func jobTimeout(power time.Duration) time.Duration { return 3*power + 15*time.Second }

// offer is a job on the wire.
type offer struct {
	Version     int           `json:"version"`
	Rule        game.Rule     `json:"rule"`
	Opening     game.Opening  `json:"opening"`
	RefuseFouls bool          `json:"refuse_fouls,omitempty"`
	PlayOut     bool          `json:"play_out,omitempty"`
	Plays       []play        `json:"plays"`
	Power       time.Duration `json:"power_ns"`
	Clock       time.Duration `json:"clock_ns"`
	Seed        uint64        `json:"seed"`
	Repeatable  bool          `json:"repeatable,omitempty"`
}

// report is what a worker sends about a job: any number of heartbeats, and then one of the other states.
type report struct {
	Worker string        `json:"worker"`
	State  state         `json:"state"`
	Plays  []play        `json:"plays,omitempty"`
	Took   time.Duration `json:"took_ns,omitempty"`
	Nodes  int           `json:"nodes,omitempty"`
	Error  string        `json:"error,omitempty"`
	// Found is an analysis's result. A heartbeat has it only if it is new.
	Found *finding `json:"found,omitempty"`
	// Games is a batch's result, as selfplay.Games are stored, and Checksum is its CRC-32.
	Games    []byte `json:"games,omitempty"`
	Checksum uint32 `json:"crc32,omitempty"`
}

type state string

const (
	thinking state = "thinking"
	done     state = "done"
	// refused is for a job that was not begun.
	refused state = "refused"
	failed  state = "failed"
	// busy is for an analysis or a batch that other work has left no core.
	busy state = "busy"
)

// workerInfo is a worker's answer on rollSubject.
type workerInfo struct {
	Version int `json:"version"`
	Cores   int `json:"cores"`
}

type wireMessage interface {
	offer | analysisOffer | batchOffer | report | workerInfo
}

func encode[M wireMessage](message M) []byte {
	// These hold only strings, bytes, finite numbers and booleans, which always marshal.
	data, _ := json.Marshal(message)
	return data
}

// decode fills in as much as it can, even where it fails.
func decode[M wireMessage](data []byte) (M, error) { return decodeUpTo[M](maxMessageBytes, data) }

func decodeUpTo[M wireMessage](maxBytes int, data []byte) (message M, err error) {
	if len(data) > maxBytes {
		return message, fmt.Errorf("a message of %d bytes is too long", len(data))
	}
	if err := json.Unmarshal(data, &message); err != nil {
		return message, fmt.Errorf("an unreadable message: %.200s", err.Error())
	}
	return message, nil
}

// suitsWorker reports whether a job can be sent to a worker, and is long enough to be worth sending.
func suitsWorker(job engine.Job) bool {
	return job.Power > quickPower && job.Power <= maxPower && job.Game != nil && job.Game.Settings().Setup == nil
}

func encodeJob(job engine.Job) []byte {
	s := job.Game.Settings()
	return encode(offer{
		Version: version, Rule: s.Rule, Opening: s.Opening, RefuseFouls: s.RefuseFouls, PlayOut: s.PlayOut,
		Plays: playsOf(job.Game.Plays()), Power: job.Power, Clock: job.Clock, Seed: job.Seed, Repeatable: job.Repeatable,
	})
}

// checkVersion gives the fault, if any, of an offer that was decoded with some error. Another version may well have fields
// of other types, so it comes before that error.
func checkVersion(offered int, err error) error {
	if offered != version && (err == nil || offered != 0) {
		return fmt.Errorf("the job is of version %d and the worker knows %d: %s", offered, version, versionRemedy)
	}
	return err
}

// decodeJob gives a job whose game is untimed and goes on.
func decodeJob(data []byte) (engine.Job, error) {
	o, err := decode[offer](data)
	switch err := checkVersion(o.Version, err); {
	case err != nil:
		return engine.Job{}, err
	case o.Power <= 0 || o.Power > maxPower:
		return engine.Job{}, fmt.Errorf("a power of %v is not between 0 and %v", o.Power, maxPower)
	case o.Clock < 0:
		return engine.Job{}, fmt.Errorf("a clock cannot show %v", o.Clock)
	}
	g, err := game.New(game.Settings{Rule: o.Rule, Opening: o.Opening, RefuseFouls: o.RefuseFouls, PlayOut: o.PlayOut})
	if err != nil {
		return engine.Job{}, fmt.Errorf("%.200s", err.Error())
	}
	for i, p := range o.Plays {
		if _, err := p.apply(g); err != nil {
			return engine.Job{}, fmt.Errorf("play %d: %w", i+1, err)
		}
	}
	if g.Over() {
		return engine.Job{}, errors.New("the game is over")
	}
	return engine.Job{Game: g, Power: o.Power, Clock: o.Clock, Seed: o.Seed, Repeatable: o.Repeatable}, nil
}

// play is an action of the seat to act: its kind and any detail, as in "place h8", "colour white", "declare 3" and "pass".
type play string

func playsOf(actions []game.Action) []play { return list.Map(actions, playOf) }

func playOf(a game.Action) play {
	switch a.Kind {
	case game.Place, game.Offer, game.Choose:
		return play(string(a.Kind) + " " + a.Point.String())
	case game.TakeColour:
		return play(string(a.Kind) + " " + a.Colour.String())
	case game.Declare:
		return play(string(a.Kind) + " " + strconv.Itoa(a.Count))
	default:
		return play(a.Kind)
	}
}

// apply makes the play in a game. It knows only what an engine may do, so no requests and no rulings.
func (p play) apply(g *game.Game) (game.Action, error) {
	kind, detail, _ := strings.Cut(string(p), " ")
	a := game.Action{Kind: game.ActionKind(kind), Seat: g.Turn().Seat}
	known := true
	switch a.Kind {
	case game.Place, game.Offer, game.Choose:
		a.Point, known = game.ParsePoint(detail)
	case game.TakeColour:
		a.Colour = game.Black
		if detail == game.White.String() {
			a.Colour = game.White
		}
	case game.Declare:
		a.Count, _ = strconv.Atoi(detail)
	case game.Pass, game.TakeBranch, game.Resign:
	default:
		known = false
	}
	// Writing it again shows up any detail that was not understood.
	if !known || playOf(a) != p {
		return a, fmt.Errorf("%.40q is not a play", p)
	}
	if err := g.Apply(a); err != nil {
		return a, fmt.Errorf("%q is illegal (%w)", p, err)
	}
	return a, nil
}
