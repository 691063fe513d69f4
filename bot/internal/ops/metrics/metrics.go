// Package metrics counts what the bot does, for Prometheus. A label is a platform's name or one of a few
// fixed words, and never comes from a chat.
package metrics

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"xobot/bot/chat"
)

// Outcome is how an event, a delivery, a commit or a backup ended.
type Outcome string

// The outcomes.
const (
	OK     Outcome = "ok"
	Failed Outcome = "failed"
	// Ignored is an event that was no command, or that had come before.
	Ignored Outcome = "ignored"
	// Refused is a command that was not allowed, or a delivery that will never be taken.
	Refused Outcome = "refused"
	// Unsaved is an event that the database did not take.
	Unsaved     Outcome = "unsaved"
	RateLimited Outcome = "rate_limited"
)

// Set is one bot's metrics. Its methods are safe for concurrent use.
type Set struct {
	registry *prometheus.Registry

	events, deliveries, backups *prometheus.CounterVec
	pagePresses, signIns        *prometheus.CounterVec
	commits, writer             *prometheus.HistogramVec
	thinkingWaits               prometheus.Observer
	online                      *prometheus.GaugeVec

	healthy, queue, outbox, liveGames, searches, newestBackup, pages prometheus.Gauge
}

// New makes a set at zero.
func New() *Set {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(prometheus.WrapRegistererWithPrefix("xobot_", registry))
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	gauge := func(name, help string) prometheus.Gauge {
		return with.NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	histogram := func(name, help string, buckets []float64, labels ...string) *prometheus.HistogramVec {
		return with.NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets}, labels)
	}
	s := &Set{
		registry:    registry,
		events:      counter("events_total", "Events from the platforms.", "platform", "outcome"),
		deliveries:  counter("deliveries_total", "Attempts to send, edit or delete a message.", "platform", "outcome"),
		pagePresses: counter("page_commands_total", "Moves and other commands from the live board.", "outcome"),
		signIns:     counter("sign_ins_total", "Attempts to sign in to the live board.", "outcome"),
		pages:       gauge("open_pages", "Live boards that are open and signed in."),
		backups:     counter("backups_total", "Scheduled backups.", "outcome"),
		commits: histogram("commit_seconds", "Time to handle and commit a batch of events.",
			prometheus.ExponentialBuckets(0.00025, 2, 15), "outcome"),
		writer: histogram("writer_seconds", "Time that one event, deadline or other task held the database's only writer.",
			prometheus.ExponentialBuckets(0.00025, 4, 8), "kind"),
		thinkingWaits: histogram("thinking_wait_seconds", "Time for which a turn of Xobot's waited for a core.",
			prometheus.ExponentialBuckets(0.001, 4, 10)).WithLabelValues(),
		online: with.NewGaugeVec(prometheus.GaugeOpts{Name: "platform_online", Help: "1 while a platform's events arrive."},
			[]string{"platform"}),
		healthy:      gauge("healthy", "1 while /healthz succeeds."),
		queue:        gauge("queue_depth", "Jobs that wait for the event loop."),
		outbox:       gauge("outbox_depth", "Messages and board updates that wait to be sent."),
		liveGames:    gauge("live_games", "Games being played."),
		searches:     gauge("searches", "Turns of Xobot's that are being thought about, or wait for a core."),
		newestBackup: gauge("backup_timestamp_seconds", "When the newest scheduled backup was made, or 0."),
	}
	// An alert on the first failure needs a zero before it.
	s.backups.WithLabelValues(string(Failed))
	s.commits.WithLabelValues(string(Failed))
	return s
}

// Handler serves the set.
func (s *Set) Handler() http.Handler { return promhttp.HandlerFor(s.registry, promhttp.HandlerOpts{}) }

// Event counts an event.
func (s *Set) Event(network chat.Network, outcome Outcome) {
	s.events.WithLabelValues(string(network), string(outcome)).Inc()
}

// PagePress counts a command from the live board.
func (s *Set) PagePress(outcome Outcome) { s.pagePresses.WithLabelValues(string(outcome)).Inc() }

// SignIn counts an attempt to sign in to the live board.
func (s *Set) SignIn(outcome Outcome) { s.signIns.WithLabelValues(string(outcome)).Inc() }

// OpenPages takes how many live boards are open.
func (s *Set) OpenPages(count int) { s.pages.Set(float64(count)) }

// Delivery counts a call to a platform.
func (s *Set) Delivery(network chat.Network, outcome Outcome) {
	s.deliveries.WithLabelValues(string(network), string(outcome)).Inc()
}

// Commit times one of the event loop's transactions.
func (s *Set) Commit(took time.Duration, err error) {
	s.commits.WithLabelValues(okOrFailed(err)).Observe(took.Seconds())
}

// Writer times one piece of work in the event loop.
func (s *Set) Writer(kind string, took time.Duration) {
	s.writer.WithLabelValues(kind).Observe(took.Seconds())
}

// ThinkingWait times a search's wait for a core.
func (s *Set) ThinkingWait(waited time.Duration) { s.thinkingWaits.Observe(waited.Seconds()) }

// Backup counts a scheduled backup.
func (s *Set) Backup(err error) { s.backups.WithLabelValues(okOrFailed(err)).Inc() }

// NewestBackup takes the zero time if there is none.
func (s *Set) NewestBackup(made time.Time) { s.newestBackup.Set(float64(max(0, made.Unix()))) }

// Census is a snapshot of the bot's state.
type Census struct {
	Healthy                            bool
	Queue, Outbox, LiveGames, Searches int
	Online                             map[chat.Network]bool
}

// Show sets the gauges from a snapshot.
func (s *Set) Show(c Census) {
	s.healthy.Set(oneIf(c.Healthy))
	s.queue.Set(float64(c.Queue))
	s.outbox.Set(float64(c.Outbox))
	s.liveGames.Set(float64(c.LiveGames))
	s.searches.Set(float64(c.Searches))
	for network, online := range c.Online {
		s.online.WithLabelValues(string(network)).Set(oneIf(online))
	}
}

func okOrFailed(err error) string {
	if err != nil {
		return string(Failed)
	}
	return string(OK)
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
