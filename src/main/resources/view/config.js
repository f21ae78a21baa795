import { GraphicEntityModule } from './entity-module/GraphicEntityModule.js';
import { TooltipModule } from './tooltip-module/TooltipModule.js';

export const gameName = 'EightRiflemen';
export const modules = [GraphicEntityModule, TooltipModule];
export const playerColors = ['#6cc7ff'];
