<script setup lang="ts">
import { Download } from '@lucide/vue';
import {
  type ExportedTable,
  formatHtmlTable,
  formatMarkdownTable,
  type TableFormat,
  tableFormats,
} from '#shared/documents/tables/formats';
import AppMenu, { type MenuItem } from '../components/AppMenu.vue';
import { notifySuccess } from '../state/notifications';
import { saveFile } from './save-file';

const props = defineProps<{
  /** The table's subject, such as "coefficients", used in the menu label and the file name. */
  name: string;
  table: ExportedTable | (() => ExportedTable | Promise<ExportedTable>);
  /** Shown beside the icon. */
  text?: string;
}>();

const getTable = async (): Promise<ExportedTable> =>
  typeof props.table === 'function' ? props.table() : props.table;
const serialiseTable = async (format: TableFormat): Promise<string> => format.write(await getTable());

async function copyForWord(): Promise<void> {
  const table = await getTable();
  const flavours = { 'text/html': formatHtmlTable(table), 'text/plain': formatMarkdownTable(table) };
  const blobs = Object.entries(flavours).map(([type, text]) => [type, new Blob([text], { type })]);
  await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
  notifySuccess(`Copied the ${props.name}. It pastes into Word as a table.`);
}

async function copyTable(format: TableFormat): Promise<void> {
  await navigator.clipboard.writeText(await serialiseTable(format));
  notifySuccess(`Copied the ${props.name} as ${format.name}.`);
}

const items: MenuItem[] = [
  { label: 'Copy for Word', run: copyForWord },
  ...tableFormats.map((format) => ({ label: `Copy as ${format.name}`, run: () => copyTable(format) })),
  ...tableFormats.map((format, index) => ({
    label: `Save as ${format.name}…`,
    run: () => saveFile(props.name, format, () => serialiseTable(format)),
    startsGroup: index === 0,
  })),
];
</script>

<template>
  <AppMenu :label="`Export the ${name}`" :items :text :icon="Download" variant="quiet" small />
</template>
