package think

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/game"
	"xobot/game/engine"
	"xobot/game/engine/gomocup"
)

const (
	// minOutsidePower is the power from which an outside engine is used. Below it Xobot must play weakly,
	// which only the built-in engine can do.
	minOutsidePower = 8 * time.Millisecond
	// An outside engine gets at most one part in clockParts of the game clock.
	clockParts = 20
	// probePower is the power of TryOutside's move.
	probePower = 100 * time.Millisecond

	engineRemedy = "set XOBOT_ENGINE to a program's path, or to classic=PATH,renju=PATH"
)

var rulePattern = regexp.MustCompile(`^\w+\s*=`)

// parseEngines gives the command line for each rule that has one.
func parseEngines(setting string) (map[game.Rule]string, error) {
	commandLines, rules := map[game.Rule]string{}, game.Rules()
	setting = strings.TrimSpace(setting)
	switch {
	case setting == "":
	case !rulePattern.MatchString(setting):
		for _, rule := range rules {
			commandLines[rule] = setting
		}
	default:
		for entry := range strings.SplitSeq(setting, ",") {
			name, commandLine, _ := strings.Cut(entry, "=")
			rule, commandLine := game.Rule(strings.ToLower(strings.TrimSpace(name))), strings.TrimSpace(commandLine)
			if !slices.Contains(rules, rule) || commandLine == "" || commandLines[rule] != "" {
				return nil, fmt.Errorf("%q is not a path for one more of the rules %v", entry, rules)
			}
			commandLines[rule] = commandLine
		}
	}
	return commandLines, nil
}

// outsideEngine is one slot's process of an outside engine.
type outsideEngine struct {
	client *gomocup.Client
	// breaker is shared by the rule's processes in all slots.
	breaker *breaker
	log     *slog.Logger
}

// askOutside gives no actions if the turn is left to the built-in engine.
func (s *slot) askOutside(ctx context.Context, job engine.Job) gomocup.Answer {
	if job.Game == nil || job.Power < minOutsidePower {
		return gomocup.Answer{}
	}
	o, configured := s.outside[job.Game.Settings().Rule]
	// The protocol cannot say "pass" or "resign".
	if !configured || o.breaker.isOpen() || mustPassOrResign(job.Game) {
		return gomocup.Answer{}
	}
	allowed := job.Power
	if job.Clock != 0 {
		allowed = min(allowed, job.Clock/clockParts)
	}
	answer, err := o.client.Play(ctx, job.Game, allowed)
	if errors.Is(err, gomocup.ErrInexpressible) || ctx.Err() != nil {
		return gomocup.Answer{}
	}
	// The game might accept a foul, as a losing move.
	if err == nil && foulsApply(job.Game) {
		board, point := job.Game.Board(), answer.Actions[0].Point
		if foul := board.Foul(point); foul != game.NoFoul {
			err = fmt.Errorf("it played the illegal move %v, a foul (%s)", point, foul)
		}
	}
	if err != nil {
		o.log.Warn("the outside engine failed, so the built-in one answers", "moves", job.Game.Moves().String(), "fault", err)
		o.breaker.recordFault(o.log, "the outside engine keeps failing and is given a rest: check XOBOT_ENGINE")
		return gomocup.Answer{}
	}
	o.breaker.recordSuccess()
	return answer
}

// TryOutside starts each outside engine that a setting names, as for NewPool, and has it play a move.
func TryOutside(ctx context.Context, engines string) []chat.Finding {
	commandLines, err := parseEngines(engines)
	if err != nil {
		return []chat.Finding{{Level: chat.Problem, Text: fmt.Sprintf("%v: %s", err, engineRemedy)}}
	}
	var findings []chat.Finding
	for _, rule := range game.Rules() {
		if commandLines[rule] == "" {
			continue
		}
		finding := chat.Finding{Text: fmt.Sprintf("the outside engine plays %s", rule)}
		if err := tryMove(ctx, rule, commandLines[rule]); err != nil {
			finding.Level = chat.Problem
			finding.Text = fmt.Sprintf("the outside engine cannot play %s (%v): check XOBOT_ENGINE", rule, err)
		}
		findings = append(findings, finding)
	}
	return findings
}

func tryMove(ctx context.Context, rule game.Rule, commandLine string) error {
	client, err := gomocup.NewClient(commandLine)
	if err != nil {
		return err
	}
	defer client.Close()
	g, err := game.New(game.Settings{Rule: rule, Opening: game.NoOpening})
	if err == nil {
		_, err = client.Play(ctx, g, probePower)
	}
	return err
}
