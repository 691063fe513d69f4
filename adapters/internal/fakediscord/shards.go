package fakediscord

import (
	"strconv"
	"time"
)

// shardShift is the number of an id's low bits that play no part in choosing its shard.
const shardShift = 22

// RequireShards sets how many shards the bot must have. Any of its connections are closed with 4011.
func (s *Server) RequireShards(count int) {
	s.update(func() {
		s.gateway.shards = count
		s.hangUp(closeMoreShards)
		s.gateway.sessions, s.gateway.latest = make([]*session, count), 0
	})
}

// SetShardDown starts or ends an outage of the guild's shard alone, which keeps its session.
func (g *Guild) SetShardDown(down bool) {
	g.server.update(func() {
		shard := g.server.gateway.sessions[g.server.shardOf(g.ID)]
		shard.down = down
		if down && shard.connection != nil {
			shard.connection.close(0)
		}
	})
}

// shardOf gives 0 for the empty id of a private chat.
func (s *Server) shardOf(guild string) int {
	id, _ := strconv.ParseInt(guild, 10, 64)
	return int(id >> shardShift % int64(len(s.gateway.sessions)))
}

// session is the one that gets the channel's events, or nil.
func (c *Channel) session() *session {
	var guild string
	if c.guild != nil {
		guild = c.guild.ID
	}
	return c.server.gateway.sessions[c.server.shardOf(guild)]
}

// admitShard takes only the count of shards that it asks for, although Discord would take more.
func (s *Server) admitShard(c *connection, hello handshakePayload) {
	number, count := 0, 1
	if hello.Shard != nil {
		number, count = hello.Shard[0], hello.Shard[1]
	}
	switch {
	case count < s.gateway.shards:
		c.close(closeMoreShards)
	case count > s.gateway.shards, number < 0, number >= count:
		c.close(closeWrongShard)
	case s.gateway.sessions[number] != nil && s.gateway.sessions[number].down:
		c.close(0)
	default:
		s.identify(c, hello.Intents, number)
	}
}

// isTooSoon counts an identify, whatever becomes of it, and reports whether it breaks the limit of its bucket.
func (s *Server) isTooSoon(hello handshakePayload) bool {
	var bucket int
	if hello.Shard != nil {
		bucket = hello.Shard[0] % s.config.MaxConcurrency
	}
	before := s.gateway.identified[bucket]
	s.gateway.identified[bucket] = time.Now()
	return time.Since(before) < s.config.IdentifyGap
}
