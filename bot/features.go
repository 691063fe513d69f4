package bot

import (
	"xobot/bot/internal/feature"
	"xobot/bot/internal/features/account"
	"xobot/bot/internal/features/analysis"
	"xobot/bot/internal/features/analysisboard"
	"xobot/bot/internal/features/clubexport"
	"xobot/bot/internal/features/clubpages"
	"xobot/bot/internal/features/evidence"
	"xobot/bot/internal/features/explorer"
	"xobot/bot/internal/features/help"
	"xobot/bot/internal/features/learn"
	"xobot/bot/internal/features/liveboard"
	"xobot/bot/internal/features/lobby"
	"xobot/bot/internal/features/moderation"
	"xobot/bot/internal/features/movein"
	"xobot/bot/internal/features/permissions"
	"xobot/bot/internal/features/play"
	"xobot/bot/internal/features/purge"
	"xobot/bot/internal/features/puzzle"
	"xobot/bot/internal/features/ranking"
	"xobot/bot/internal/features/review"
	"xobot/bot/internal/features/settings"
	"xobot/bot/internal/features/studies"
	"xobot/bot/internal/features/study"
	"xobot/bot/internal/features/tournament"
	"xobot/bot/internal/job"
)

// features is the one list, to which Open adds only the dispatcher and what serves pages. Commands are listed, and listeners
// called, in its order.
func features() []feature.Feature {
	analysing, analysingTyped := analysis.Features()
	return []feature.Feature{
		play.Feature(),
		ranking.Feature(),
		lobby.Feature(),
		liveboard.Feature(),
		settings.Feature(),
		account.Feature(),
		tournament.Feature(),
		clubpages.Feature(),
		study.Feature(),
		review.Feature(),
		analysing,
		studies.Feature(),
		analysisboard.Feature(),
		explorer.Feature(),
		puzzle.Feature(),
		learn.Feature(),
		analysingTyped,
		help.Feature(),
		moderation.Feature(puzzle.DailySetting(), clubpages.Setting()),
		clubexport.Feature(tournament.OfMatch),
		movein.Feature(),
		evidence.Feature(),
		purge.Feature(),
		permissions.Feature(),
		job.Feature(),
	}
}
