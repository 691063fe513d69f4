package fakediscord

import (
	"sync"
	"testing"

	"xobot/game/sharedtest"
)

// schemas remembers each description by its path, since compiling one takes longer than most tests.
var schemas sync.Map

// Start runs a server for the length of a test, which any violation fails. Where Discord's OpenAPI
// description is absent, a subtest is skipped to say so, and the server makes only its own checks.
func Start(t *testing.T, config Config) *Server {
	t.Helper()
	t.Run("schema", func(t *testing.T) {
		path := sharedtest.Path(t, "api/discord-openapi.json")
		load, _ := schemas.LoadOrStore(path, sync.OnceValues(func() (*Schema, error) { return LoadSchema(path) }))
		var err error
		config.Schema, err = load.(func() (*Schema, error))()
		if err != nil {
			t.Fatal(err)
		}
	})
	if config.Violation == nil {
		config.Violation = func(fault string) { t.Errorf("Discord: %s", fault) }
	}
	s := New(config)
	t.Cleanup(s.Close)
	return s
}
