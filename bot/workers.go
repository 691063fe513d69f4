package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"

	"xobot/bot/chat"
	"xobot/bot/internal/think"
)

// NATS says how a bot and its workers reach each other. No log or error repeats any of it but the host.
type NATS struct {
	// URL is one server's, or several with commas between them, and may hold USER:PASSWORD@ or TOKEN@.
	// If it is empty, NATS is not used.
	URL string
	// Credentials and NKey are the paths of a creds file and of an nkey seed. At most one may be set.
	Credentials, NKey string
	// CA is the path of the PEM certificates to trust instead of the system's.
	CA string
	// Certificate and Key are the paths of a client certificate and its key, as PEM.
	Certificate, Key string
}

// WorkerConfig says how to run a worker.
type WorkerConfig struct {
	NATS NATS
	// Cores is how many jobs it takes at once, or 0 for as many as there are cores.
	Cores int
	// Engine is as in Config.
	Engine string
	// Log defaults to slog.Default.
	Log *slog.Logger
}

// mostCores is there to catch a slip of the finger.
const mostCores = 4096

// Work thinks for the bots on a NATS server until ctx ends, and then gives its jobs 6 s to finish. It waits
// out any outage. An error is one line that tells the operator what to do.
func Work(ctx context.Context, config WorkerConfig) error {
	switch {
	case config.NATS.URL == "":
		return errors.New("a worker takes its jobs from NATS: set XOBOT_NATS to the server that the bot uses, such as nats://HOST:4222")
	case config.Cores < 0 || config.Cores > mostCores:
		return fmt.Errorf("a worker cannot use %d cores: set --cores to a number from 1 to %d, or leave it out to use all",
			config.Cores, mostCores)
	}
	cores := cmp.Or(config.Cores, runtime.GOMAXPROCS(0))
	return think.Work(ctx, think.Access(config.NATS), cores, config.Engine, cmp.Or(config.Log, slog.Default()))
}

// ExamineWorkers says whether NATS can be reached, and how many workers answer within a second, busy or not.
// Without a URL it finds nothing.
func ExamineWorkers(ctx context.Context, nats NATS) []chat.Finding {
	if nats.URL == "" {
		return nil
	}
	switch workers, cores, err := think.CountWorkers(ctx, think.Access(nats)); {
	case err != nil:
		return []chat.Finding{{Level: chat.Problem, Text: err.Error()}}
	case workers == 0:
		return []chat.Finding{{Level: chat.Warning,
			Text: "NATS answers but no worker does, so the bot thinks alone: run xobot worker with the same XOBOT_NATS"}}
	default:
		return []chat.Finding{{Text: fmt.Sprintf("NATS answers; workers: %d, cores: %d", workers, cores)}}
	}
}
