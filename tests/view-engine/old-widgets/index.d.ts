export { WidgetsModule } from './lib/module';
