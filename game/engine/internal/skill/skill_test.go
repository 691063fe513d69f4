package skill

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

func TestTheNetworkComesInEvenlyAboveFullSkill(t *testing.T) {
	if UsesNetwork(Floor, nil) || UsesNetwork(Full, nil) {
		t.Error("a low power used the network")
	}
	random := rand.New(rand.NewPCG(1, 1))
	for power, want := range map[time.Duration]float64{2 * Full: 1.0 / 3, 4 * Full: 2.0 / 3, AlwaysNetwork: 1, time.Hour: 1} {
		const turns = 3000
		used := 0
		for range turns {
			if UsesNetwork(power, random) {
				used++
			}
		}
		if math.Abs(float64(used)/turns-want) > 0.03 || want == 1 && used < turns {
			t.Errorf("at %v it was used in %d turns of %d", power, used, turns)
		}
	}
}
