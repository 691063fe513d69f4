// Command xobot runs a gomoku and renju club on Discord, on Telegram or in the terminal.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"xobot/cmd/internal/natsflags"
)

type commandLine struct {
	DB      string           `env:"XOBOT_DB" default:"xobot.db" placeholder:"FILE" help:"${dbHelp} (default: ${default})."`
	Version kong.VersionFlag `help:"Print the version."`

	Serve   serveCommand   `cmd:"" default:"withargs" help:"${serveHelp}"`
	Chat    chatCommand    `cmd:"" help:"Run the whole bot in this terminal."`
	Worker  workerCommand  `cmd:"" help:"Think for a bot on another machine, through NATS."`
	Doctor  doctorCommand  `cmd:"" help:"Check the settings, the database and each platform. Safe while the bot runs."`
	Backup  backupCommand  `cmd:"" help:"Write a checked copy of the database. Safe while the bot runs."`
	Restore restoreCommand `cmd:"" help:"Put a backup in the database's place, and keep the one that it replaces."`
	Health  healthCommand  `cmd:"" help:"Ask the running bot's /healthz, and fail unless it is well."`
	Judge   judgeCommand   `cmd:"" help:"Replay game records and print what each board shows."`
	Render  renderCommand  `cmd:"" help:"Draw a game's last position as a PNG."`
	Convert convertCommand `cmd:"" help:"Write any record or RenLib library as SGF, with its variations."`
	Solve   solveCommand   `cmd:"" help:"Look for a forced win in each move string on standard input."`
	Analyse analyseCommand `cmd:"" aliases:"analyze" help:"Give the best moves for each move string on standard input."`
	Engine  engineCommand  `cmd:"" help:"Play as a Gomocup engine on standard input and output."`
	Import  importCommand  `cmd:"" help:"Bring in a club's rating list."`
	Export  exportCommand  `cmd:"" help:"Write JSON Lines from the database. Safe while the bot runs."`
}

// database is the path that commands get for the database.
type database string

// tokenShape finds a Telegram or Discord token, an address with credentials, or a variable's setting.
var tokenShape = regexp.MustCompile(`\d:[\w-]{6}|[\w-]{20}\.[\w-]{5,}\.|://\S+@|XOBOT_\w+=`)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "xobot:", err)
		os.Exit(1)
	}
}

func run() error {
	inDotEnv, err := loadDotEnv(".env")
	if err != nil {
		return err
	}
	var cli commandLine
	parser := kong.Must(&cli,
		kong.Name("xobot"),
		kong.Description("A gomoku and renju club for Discord, Telegram and the terminal.\n\n"+
			"Set XOBOT_DISCORD_TOKEN or XOBOT_TELEGRAM_TOKEN to connect a platform. Variables are also read from .env."),
		kong.Vars{"version": versionLine()},
		ruleVars(),
		longHelp,
		natsflags.Help,
		kong.BindTo(untilSignal(), (*context.Context)(nil)),
	)
	chosen, err := parser.Parse(arguments())
	known := variablesOf(parser.Model)
	if err != nil {
		if blamed := known.blame(err); blamed != nil {
			return blamed
		}
		if tokenShape.MatchString(err.Error()) {
			return errors.New("cannot read the command line, and will not repeat what looks like a token in it: see xobot --help")
		}
	}
	parser.FatalIfErrorf(err)
	return chosen.Run(database(cli.DB), known.nearMisses(inDotEnv))
}

// arguments gives those of the program, which under the name that Gomocup managers or Yixin-Board look for is the engine.
func arguments() []string {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(os.Args[0])), ".exe")
	switch given := os.Args[1:]; {
	case strings.HasPrefix(name, "pbrain-") || name == "engine" && len(given) == 0:
		return append([]string{"engine"}, given...)
	case len(given) > 0 && given[0] == "help":
		return slices.Concat(given[1:], []string{"--help"})
	default:
		return given
	}
}
