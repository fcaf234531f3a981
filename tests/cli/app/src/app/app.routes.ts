import type { Routes } from '@angular/router';

export const routes: Routes = [
  { path: '', pathMatch: 'full', children: [] },
  { path: 'lazy', loadComponent: () => import('./lazy/lazy').then((module) => module.Lazy) },
  { path: 'messages', loadComponent: () => import('./messages') },
];
