<script setup lang="ts">
import { Flag, SlidersHorizontal } from '@lucide/vue';
import { listRaceSettings, listSweepSettings } from '#shared/analysis/run/comparisons';
import { getCostProperties } from '#shared/solvers/requirements';
import { describeSettings } from '#shared/analysis/run/describe-settings';
import { formatCount, formatNumber } from '#shared/base/format';
import type { ExportedTable } from '#shared/documents/tables/formats';
import { getRunLetter } from '#shared/plots/palette';
import AppButton from '../../../components/AppButton.vue';
import QueryResult from '../../../components/QueryResult.vue';
import TableExport from '../../../export/TableExport.vue';
import { replacePins, activatePinnedRun } from '../../../run/pins';
import RunName from '../../../run/RunName.vue';
import RunStatus from '../../../run/RunStatus.vue';
import RunNotices from '../../../run/RunNotices.vue';
import { hasOwnPenalty, useRuns } from '../../../run/use-runs';
import { runQuery } from '../../../state/engine/engine-client';
import { runSummaryQuery } from '../../../state/engine/shared-queries';
import { runRequest, workspace } from '../../../state/workspace/workspace';
import { useRunTimes } from './use-run-times';
import WideTable from './WideTable.vue';

const { runs, status } = useRuns();
const getRunTime = useRunTimes(status);
const statusLabels = {
  converged: 'converged',
  'iteration-limit': 'stopped',
  diverged: 'diverged',
  separated: 'separated',
};

const pinAllSolvers = (): void =>
  replacePins(listRaceSettings(workspace.value.run, getCostProperties(workspace.value.model)));

function pinRateSweep(): void {
  const { curvature, startCost } = runSummaryQuery.data.value!;
  replacePins(
    listSweepSettings(workspace.value.run, curvature, startCost, getCostProperties(workspace.value.model)),
  );
}

const formatPasses = (passes: number): string =>
  passes < 100 ? formatNumber(passes, 3) : formatCount(passes);
const formatTime = (milliseconds: number): string =>
  milliseconds < 1000
    ? `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`
    : `${(milliseconds / 1000).toFixed(1)} s`;

const createComparisonTable = (): ExportedTable => ({
  header: ['run', 'solver', 'settings', 'outcome', 'steps', 'passes', 'milliseconds', 'distance', 'cost'],
  rows: runs.value.map((run) => [
    ...[getRunLetter(run.slot), run.label, describeSettings(run.settings), statusLabels[run.status]],
    ...[run.iterations, run.passes, getRunTime(run), run.distance, run.cost],
  ]),
});
</script>

<template>
  <div class="tools row">
    <AppButton small :icon="Flag" @click="pinAllSolvers">Race all solvers</AppButton>
    <AppButton
      small
      :icon="SlidersHorizontal"
      :disabled="!runSummaryQuery.data.value || runSummaryQuery.pending.value"
      @click="pinRateSweep"
    >
      Sweep α
    </AppButton>
    <AppButton v-if="workspace.pinned.length" small variant="quiet" @click="replacePins([])"
      >Unpin all</AppButton
    >
    <span class="exports row">
      <TableExport name="trace" text="Trace" :table="() => runQuery('getTraceTable', runRequest)" />
      <TableExport name="runs" :table="createComparisonTable" />
    </span>
  </div>
  <QueryResult :query="status">
    <WideTable label="Runs compared">
      <thead>
        <tr>
          <th scope="col">Run</th>
          <th scope="col">Steps</th>
          <th scope="col" title="How many times over it read the rows">Passes</th>
          <th scope="col">Time</th>
          <th scope="col" title="From the best fit’s θ, in the data’s own units">Distance</th>
        </tr>
      </thead>
      <tbody v-for="run in runs" :key="run.slot">
        <tr>
          <th scope="row">
            <span class="row"
              ><RunName :slot-index="run.slot" /> <span class="solver">{{ run.label }}</span></span
            >
          </th>
          <td>{{ formatCount(run.iterations) }}</td>
          <td>{{ formatPasses(run.passes) }}</td>
          <td>{{ formatTime(getRunTime(run)) }}</td>
          <td>{{ formatNumber(run.distance, 2) }}</td>
        </tr>
        <tr>
          <td colspan="5">
            <span class="detail row small muted">
              <span class="settings">
                <strong class="solver" aria-hidden="true">{{ run.label }}&nbsp;</strong>
                <RunStatus :status="run.status">{{ statusLabels[run.status] }}</RunStatus>
                · {{ describeSettings(run.settings)
                }}{{
                  hasOwnPenalty(run)
                    ? `, with its own ${workspace.model.lasso ? 'lasso' : 'ridge'} optimum`
                    : ''
                }}
              </span>
              <AppButton
                v-if="run.slot > 0"
                small
                variant="quiet"
                :label="`Steer run ${getRunLetter(run.slot)} in place of A`"
                @click="activatePinnedRun(run.slot)"
                >Steer</AppButton
              >
            </span>
          </td>
        </tr>
      </tbody>
    </WideTable>
    <RunNotices />
    <p v-if="!workspace.pinned.length" class="muted">
      Pin a run to keep its path and curve while you change the controls, or race or sweep to fill this table.
    </p>
  </QueryResult>
</template>

<style scoped>
.tools {
  flex-wrap: wrap;
  gap: var(--space-1);
}

.exports {
  gap: 0;
  margin-left: auto;
}

tbody {
  border-bottom: 1px solid var(--border);
  line-height: 1.25;

  tr > * {
    padding-bottom: 0;
    border: 0;
  }

  tr + tr > * {
    padding-block: 0 0.15rem;
  }
}

th[scope='row'] {
  white-space: normal;
}

.detail {
  gap: var(--space-1);
  min-height: 24px;

  button {
    color: var(--accent);
  }
}

/* In a narrow panel the solver's name moves to the second line, which leaves the first to the numbers. */
.wide {
  container: runs / inline-size;
}

strong.solver {
  display: none;
  color: var(--text);
  font-weight: 500;
}

@container runs (width < 27rem) {
  strong.solver {
    display: inline;
  }

  span.solver {
    position: absolute;
    clip-path: inset(50%);
  }
}

.detail :deep(svg) {
  align-self: center;
  margin: 0;
}

.detail :deep(.status) {
  align-items: baseline;
  gap: 0.2em;
}

.settings {
  flex: 1;
  white-space: normal;
}
</style>
