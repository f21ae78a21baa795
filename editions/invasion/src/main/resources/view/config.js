import { FieldModule } from './field-module/FieldModule.js';

export const gameName = 'EightRiflemenInvasion';
export const modules = [FieldModule];
export const playerColors = ['#6cc7ff'];
