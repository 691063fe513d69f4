package fakediscord

import (
	"net/http"
	"reflect"
	"slices"
)

const typeEntryPoint = 4

// entryPoints has the command that launches the application's Activity, if it has one.
func (s *Server) entryPoints() []command {
	if !s.config.EntryPoint {
		return nil
	}
	return []command{{
		ID: "1100000000000000000", Type: typeEntryPoint, Handler: 2, Name: "launch", Description: "Launch an activity",
		Translated: byLocale{"cs": "Spustit aktivitu"}, Contexts: []int{0, 1, 2}, Installs: []int{0, 1},
	}}
}

func (s *Server) getCommands(c *call) (any, *Failure) {
	type listed struct {
		command
		Application string `json:"application_id"`
		Version     string `json:"version"`
	}
	all := []listed{}
	for _, next := range slices.Concat(s.commands, s.entryPoints()) {
		if c.URL.Query().Get("with_localizations") != "true" {
			next.Translated = nil
		}
		all = append(all, listed{next, s.bot.ID, next.ID})
	}
	return all, nil
}

// takeEntryPoint parts the Entry Point command from the others of a bulk update, which fails whole without it.
func (s *Server) takeEntryPoint(all []command) (others, kept []command, failure *Failure) {
	for _, next := range all {
		if next.Type == typeEntryPoint {
			kept = append(kept, next)
		} else {
			others = append(others, next)
		}
	}
	switch {
	case len(kept) < len(s.entryPoints()):
		return nil, nil, &Failure{Status: http.StatusBadRequest, Code: 50240}
	case !reflect.DeepEqual(kept, s.entryPoints()):
		return nil, nil, malformed("the Entry Point command was changed to %+v", kept)
	}
	return others, kept, nil
}
