package bot

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/table"
)

func TestATableThatIsKeptInMemoryEqualsTheStoredOne(t *testing.T) {
	r := liveClub(t)
	r.steps("ann: /play <@bob> first friendly renju opening=none fouls=refuse", "bob: /join")
	ann, bob := r.visit("ann", atTable(1)), r.visit("bob", atTable(1))
	recalled := 0
	for i, step := range []func(){
		func() { ann.plays("h8") },
		func() { r.steps("+7s") },
		func() { bob.does("draw #1", "courtesy #1") },
		func() { bob.isRefused("put #1 h8", "cell_not_empty") },
		func() { r.steps("bob: i9 j9", "  ! invalid_move") },
		func() { r.steps("bob in dm: i9") },
		func() { bob.does("undo #1") },
		func() { ann.does("undo #1") },
		func() { r.steps("ann: /lock") },
		func() { r.steps("offline 3s", "+20s", "online") },
		func() { bob.plays("g7") },
		func() { r.steps("+9m40s") },
	} {
		step()
		r.must(r.bot.look(t.Context(), func(s command.Scope) {
			recall := table.Recall{ID: 1}
			if table.Recalling.Fire(s.Env, &recall); recall.Kept != nil {
				recalled++
			}
			stored := table.State(env.Env{Tx: s.Tx, Now: s.Now}, 1)
			if diff := cmp.Diff(stored, table.State(s.Env, 1), cmp.Exporter(func(reflect.Type) bool { return true }),
				cmpopts.IgnoreFields(table.Table{}, "env", "waitsOn"), cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("after step %d:\n%s", i, diff)
			}
		}))
	}
	if recalled < 8 {
		t.Errorf("the table was in memory after only %d steps", recalled)
	}
}
