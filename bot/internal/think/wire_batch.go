package think

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"time"

	"xobot/game"
	"xobot/game/engine/lab/selfplay"
)

const (
	// maxBatchBytes limits a batch and a report on one. It is what a NATS server takes by default.
	maxBatchBytes = 1 << 20
	// maxBatchGames of the longest kind fit into a report.
	maxBatchGames = 1000
	// maxBatchNodes limits a batch's games times its nodes for a move, so that it ends within batchTimeout.
	maxBatchNodes = 20_000_000
	batchTimeout  = time.Hour
)

// batchOffer is a selfplay.Batch on the wire.
type batchOffer struct {
	Version int       `json:"version"`
	Rule    game.Rule `json:"rule"`
	Games   int       `json:"games"`
	Nodes   int       `json:"nodes"`
	Seed    uint64    `json:"seed"`
	Network []byte    `json:"network,omitempty"`
}

func encodeBatch(b selfplay.Batch) []byte {
	return encode(batchOffer{Version: version, Rule: b.Rule, Games: b.Games, Nodes: b.Nodes, Seed: b.Seed, Network: b.Network})
}

// decodeBatch leaves the network to be read when the batch is played.
func decodeBatch(data []byte) (selfplay.Batch, error) {
	o, err := decodeUpTo[batchOffer](maxBatchBytes, data)
	if err := checkVersion(o.Version, err); err != nil {
		return selfplay.Batch{}, err
	}
	b := selfplay.Batch{Rule: o.Rule, Games: o.Games, Nodes: o.Nodes, Seed: o.Seed, Network: o.Network}
	return b, checkBatchLimits(b)
}

func checkBatchLimits(b selfplay.Batch) error {
	switch {
	case !slices.Contains(game.Rules(), b.Rule):
		return fmt.Errorf("%.40q is not a win rule", b.Rule)
	case b.Games < 1 || b.Games > maxBatchGames:
		return fmt.Errorf("a batch must have from 1 to %d games, and not %d", maxBatchGames, b.Games)
	case b.Nodes < 1 || b.Nodes > maxBatchNodes/b.Games:
		return fmt.Errorf("in a batch of %d games a move must get from 1 to %d nodes, and not %d",
			b.Games, maxBatchNodes/b.Games, b.Nodes)
	default:
		return nil
	}
}

func reportOfGames(games selfplay.Games) report {
	content, err := games.MarshalBinary()
	if err != nil {
		return failure(err)
	}
	return report{State: done, Games: content, Checksum: crc32.ChecksumIEEE(content)}
}

// checkGames gives the games in a report, if they are whole and are the batch's.
func checkGames(ctx context.Context, batch selfplay.Batch, r report) (selfplay.Games, error) {
	if crc32.ChecksumIEEE(r.Games) != r.Checksum {
		return nil, errors.New("the games do not match their checksum")
	}
	var games selfplay.Games
	if err := games.UnmarshalBinary(r.Games); err != nil {
		return nil, err
	}
	if err := batch.Check(ctx, games); err != nil {
		return nil, err
	}
	return games, nil
}
