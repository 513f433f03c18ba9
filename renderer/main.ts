import './styles/base.css';
import './platform/jitless-schemas';
import { createApp } from 'vue';
import App from './App.vue';
import { setupLessonCorrections } from './classroom/lesson/corrections';
import { setupLessonProgress } from './classroom/lesson/resume-after-reload';
import { setupDoubleClickGuard } from './frame/double-click-guard';
import { ignoreCancellation } from './frame/ignore-cancellation';
import { setupEngine } from './state/engine/engine-client';
import { setupOpening } from './document/opening/open-files';
import { setupTheme } from './state/theme';

setupEngine();
setupOpening();
setupTheme();
setupDoubleClickGuard();
ignoreCancellation(createApp(App)).mount('#app');
setupLessonCorrections();
setupLessonProgress();
