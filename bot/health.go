package bot

import (
	"encoding/json"
	"errors"
	"net/http"
	"sync"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/ops/metrics"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
)

const (
	// stuckAfter is how long the loop may take over a check-up. By then Discord's interactions are lost.
	stuckAfter = 3 * time.Second
	// checkUpLife is how long a result serves, so that no rate of requests costs the loop more than a job a second.
	checkUpLife = time.Second
)

var errStuck = errors.New("the event loop is stuck")

// Handler serves /healthz and Prometheus's /metrics. Neither says anything of a person or a chat.
func (b *Bot) Handler() http.Handler {
	m := &monitor{bot: b, patience: stuckAfter, life: checkUpLife}
	mux, scrape := http.NewServeMux(), b.metrics.Handler()
	mux.HandleFunc("GET /healthz", m.serveHealth)
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) {
		m.check()
		scrape.ServeHTTP(w, r)
	})
	return mux
}

// monitor checks the bot in the only way that proves anything: it has the loop commit a write.
type monitor struct {
	bot            *Bot
	patience, life time.Duration

	mu sync.Mutex
	// pending is the check-up that the loop has yet to answer.
	pending   chan checkUp
	latest    checkUp
	checkedAt time.Time
}

// checkUp has the census of the last one that succeeded.
type checkUp struct {
	metrics.Census
	err error
}

func (m *monitor) serveHealth(w http.ResponseWriter, _ *http.Request) {
	result := m.check()
	report := struct {
		Status    string                  `json:"status"`
		Problem   string                  `json:"problem,omitempty"`
		Platforms map[chat.Network]string `json:"platforms"`
	}{Status: "ok", Platforms: map[chat.Network]string{}}
	for network, online := range result.Online {
		if report.Platforms[network] = "online"; !online {
			report.Status, report.Platforms[network] = "degraded", "offline"
		}
	}
	w.Header().Set("Content-Type", "application/json")
	if result.err != nil {
		report.Status, report.Problem = "failing", result.err.Error()
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	_ = json.NewEncoder(w).Encode(report)
}

func (m *monitor) check() checkUp {
	m.mu.Lock()
	defer m.mu.Unlock()
	if time.Since(m.checkedAt) < m.life {
		return m.latest
	}
	// An answer that came too late for the last request is too old for this one.
	if m.pending == nil || len(m.pending) > 0 {
		m.pending = m.ask()
	}
	select {
	case result := <-m.pending:
		if m.pending, m.latest.err = nil, result.err; result.err == nil {
			m.latest = result
		}
	case <-time.After(m.patience):
		m.latest.err = errStuck
	}
	m.latest.Healthy, m.latest.Queue, m.checkedAt = m.latest.err == nil, m.bot.queue.depth(), time.Now()
	m.bot.metrics.Show(m.latest.Census)
	return m.latest
}

func (m *monitor) ask() chan checkUp {
	answer := make(chan checkUp, 1)
	var census metrics.Census
	done := func(err error) {
		if err != nil && !errors.Is(err, errStopped) && !errors.Is(err, errOverloaded) {
			// The cause is in the log, and is not for whoever can reach the port.
			err = errCannotSave
		}
		answer <- checkUp{census, err}
	}
	if err := m.bot.queue.put(job{done: done, work: func(s command.Scope) error {
		s.Tx.Exec(`INSERT OR REPLACE INTO events (network, id, at) VALUES ('', 'check-up', ?)`, s.Now)
		census = m.bot.takeCensus(s.Tx)
		return nil
	}}); err != nil {
		done(err)
	}
	return answer
}

func (b *Bot) takeCensus(tx *store.Tx) metrics.Census {
	census := metrics.Census{
		Outbox: store.Value[int](tx, `SELECT count(*) FROM outbox`),
		// The first condition is the index's.
		LiveGames: store.Value[int](tx, `SELECT count(*) FROM tables WHERE state IN ('waiting', 'live') AND state != 'waiting'`),
		Searches:  len(b.searches.running),
		Online:    map[chat.Network]bool{},
	}
	for network := range b.platforms {
		census.Online[network], _ = schedule.Status(tx, network)
	}
	return census
}
