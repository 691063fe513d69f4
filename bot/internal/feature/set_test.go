package feature_test

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
)

func deadlines(kind schedule.Kind[int64]) []feature.Deadline {
	return []feature.Deadline{feature.When(kind, func(command.Scope, int64) error { return nil })}
}

func passOn(c *command.Call, next command.Handler) error { return next(c) }

func TestAClashBetweenFeaturesFailsAtStart(t *testing.T) {
	first := feature.Feature{
		Commands: command.Registry{{Name: "brew", Aliases: []string{"tea"}}}, Deadlines: deadlines("boils"),
		Views: []feature.View{{Kind: "pot"}}, Tables: []string{"cups"},
	}
	for name, c := range map[string]struct {
		second feature.Feature
		want   string
	}{
		"command":           {feature.Feature{Commands: command.Registry{{Name: "brew"}}}, `command "brew" is declared twice`},
		"alias":             {feature.Feature{Commands: command.Registry{{Name: "pour", Aliases: []string{"tea"}}}}, `command "tea"`},
		"alias of a name":   {feature.Feature{Commands: command.Registry{{Name: "pour", Aliases: []string{"brew"}}}}, `command "brew"`},
		"name of an alias":  {feature.Feature{Commands: command.Registry{{Name: "tea"}}}, `command "tea"`},
		"deadline":          {feature.Feature{Deadlines: deadlines("boils")}, `deadline "boils" is declared twice`},
		"view":              {feature.Feature{Views: []feature.View{{Kind: "pot"}}}, `view "pot" is declared twice`},
		"table":             {feature.Feature{Tables: []string{"cups"}}, `table "cups" is declared twice`},
		"in one feature":    {feature.Feature{Tables: []string{"jugs", "jugs"}}, `table "jugs" is declared twice`},
		"a stray intercept": {feature.Feature{Intercepts: map[string]feature.Intercept{"stir": passOn}}, `no command "stir"`},
		"a stray reading":   {feature.Feature{Readings: []feature.Reading{{Command: "brew", Param: "milk"}}}, `parameter "milk"`},
	} {
		if _, err := feature.NewSet(&command.Bot{}, []feature.Feature{first, c.second}); err == nil {
			t.Errorf("%s: no error", name)
		} else if !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %q, want %q in it", name, err, c.want)
		}
	}
}

func TestThingsOfDifferentSortsMayShareAName(t *testing.T) {
	if _, err := feature.NewSet(&command.Bot{}, []feature.Feature{{
		Commands: command.Registry{{Name: "tea"}}, Deadlines: deadlines("tea"),
		Views: []feature.View{{Kind: "tea"}}, Tables: []string{"tea"},
	}}); err != nil {
		t.Error(err)
	}
}

func TestAnInterceptComesFirstAndLeavesTheDeclarationAlone(t *testing.T) {
	var ran []string
	declared := &command.Command{Name: "brew", Run: func(*command.Call) error { ran = append(ran, "command"); return nil }}
	bot := &command.Bot{}
	_, err := feature.NewSet(bot, []feature.Feature{
		{Intercepts: map[string]feature.Intercept{"brew": func(c *command.Call, next command.Handler) error {
			ran = append(ran, "intercept")
			return next(c)
		}}},
		{Commands: command.Registry{declared}},
	})
	if err != nil {
		t.Fatal(err)
	}
	err = errors.Join(bot.Commands.Find("brew").Run(nil), declared.Run(nil))
	if want := []string{"intercept", "command", "command"}; err != nil || !slices.Equal(ran, want) {
		t.Errorf("ran %v with %v, want %v", ran, err, want)
	}
}

func TestListenersAreCalledInOrderAndAnErrorFailsTheTransaction(t *testing.T) {
	const poured, spilled env.Hook[string] = "poured", "spilled"
	var heard []string
	listening := func(name string, hook env.Hook[string], err error) feature.Feature {
		return feature.Feature{Listeners: []feature.Listener{feature.On(hook, func(_ command.Scope, what string) error {
			heard = append(heard, name+" "+what)
			return err
		})}}
	}
	failure := errors.New("too hot")
	set, err := feature.NewSet(&command.Bot{},
		[]feature.Feature{listening("a", poured, nil), listening("b", spilled, nil), listening("c", poured, failure)})
	if err != nil {
		t.Fatal(err)
	}
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "club.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	err = db.Transact(func(tx *store.Tx) error { poured.Fire(env.Env{Tx: tx, Listeners: set}, "tea"); return nil })
	if want := []string{"a tea", "c tea"}; !errors.Is(err, failure) || !slices.Equal(heard, want) {
		t.Errorf("heard %v with %v, want %v with %v", heard, err, want, failure)
	}
}
