package bot

import (
	"xobot/bot/internal/feature"
	"xobot/bot/internal/features/account"
	"xobot/bot/internal/features/help"
	"xobot/bot/internal/features/liveboard"
	"xobot/bot/internal/features/lobby"
	"xobot/bot/internal/features/moderation"
	"xobot/bot/internal/features/permissions"
	"xobot/bot/internal/features/play"
	"xobot/bot/internal/features/puzzle"
	"xobot/bot/internal/features/ranking"
	"xobot/bot/internal/features/review"
	"xobot/bot/internal/features/settings"
	"xobot/bot/internal/features/study"
	"xobot/bot/internal/features/tournament"
	"xobot/bot/internal/job"
)

// features is the one list, to which Open adds only the dispatcher and the hub of pages. Commands are listed, and listeners
// called, in its order.
func features() []feature.Feature {
	return []feature.Feature{
		play.Feature(),
		ranking.Feature(),
		lobby.Feature(),
		liveboard.Feature(),
		settings.Feature(),
		account.Feature(),
		tournament.Feature(),
		study.Feature(),
		review.Feature(),
		puzzle.Feature(),
		help.Feature(),
		moderation.Feature(puzzle.DailySetting()),
		permissions.Feature(),
		job.Feature(),
	}
}
