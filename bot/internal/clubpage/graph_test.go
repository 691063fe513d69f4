package clubpage

import (
	"reflect"
	"testing"
)

func TestAGraphHasRoundLevelsAroundItsLine(t *testing.T) {
	for _, c := range []struct {
		values []int
		want   Graph
	}{
		{[]int{1200, 1200}, Graph{Line: "M 0.0 100.0 100.0 100.0", End: "100.0", Levels: []Level{{1200, "100.0"}, {1210, "0.0"}}}},
		{[]int{1200, 1650, 1180}, Graph{Line: "M 0.0 75.0 50.0 18.8 100.0 77.5", End: "77.5", Levels: []Level{
			{1000, "100.0"}, {1200, "75.0"}, {1400, "50.0"}, {1600, "25.0"}, {1800, "0.0"},
		}}},
	} {
		if got := GraphOf(c.values); !reflect.DeepEqual(*got, c.want) {
			t.Errorf("%v gives %+v, want %+v", c.values, *got, c.want)
		}
	}
}
