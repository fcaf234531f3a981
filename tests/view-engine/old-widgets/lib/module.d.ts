import './card';
export declare class WidgetsModule {
}
