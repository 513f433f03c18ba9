import { reactive, shallowRef, watch } from 'vue';
import type { FeatureScaling } from '#shared/analysis/check-theta/exercise';
import { documentId } from '../../../state/workspace/workspace';

export const codeLanguage = shallowRef<'octave' | 'python'>('octave');
export const optimiserPanels = [
  { value: 'runs', label: 'Runs' },
  { value: 'step', label: 'Show this step' },
  { value: 'cost', label: 'Cost calculator' },
  { value: 'check', label: 'Check my θ' },
] as const;
export const selectedPanel = shallowRef<(typeof optimiserPanels)[number]['value']>('runs');

const createEmptyCalculation = (): { theta: string; scale: boolean } => ({ theta: '', scale: false });

interface CheckForm {
  theta: string;
  start: string;
  features: FeatureScaling;
  learningRate?: number;
  iterations?: number;
  earlyTheta: string;
  earlyIterations: number;
  /** The last submitted request, as JSON. */
  submitted: string | null;
}

const createEmptyCheckForm = (): CheckForm => ({
  theta: '',
  start: '',
  features: 'raw',
  learningRate: undefined,
  iterations: undefined,
  earlyTheta: '',
  earlyIterations: 2,
  submitted: null,
});

/** The panels' inputs persist across views, and are reset with the document. */
export const calculation = reactive(createEmptyCalculation());
export const checkForm = reactive(createEmptyCheckForm());

watch(documentId, () => {
  Object.assign(calculation, createEmptyCalculation());
  Object.assign(checkForm, createEmptyCheckForm());
});
